"""What a cell prints on the site comes whole and in order, in few messages."""

from alpine_widget.site.browser import floods


def test_a_long_output_is_sent_in_batches_and_an_endless_one_is_cut(monkeypatch):
    monkeypatch.setattr(floods.time, "monotonic", lambda: 0)
    gate, sent = floods.FloodGate(), []
    write, show = gate.for_text(sent.append), gate.for_pictures(sent.append)
    gate.cell_begins()
    texts = [f"{number}\n" for number in range(10_000)]
    for text in texts:
        write(text)
    show("a picture")
    write("the end")
    gate.cell_ends()
    write("a click")
    assert "".join(sent) == "".join([*texts, "a picture", "the end", "a click"])
    assert len(sent) == floods.AT_ONCE + 4

    sent.clear()
    gate.cell_begins()
    for _ in range(100_000):
        write("abc")
    shown, words = "".join(sent).strip().split("\n")
    assert shown == ("abc" * 100_000)[:200_000]
    assert words == "This cell has printed 200,000 characters, so no more is shown."
