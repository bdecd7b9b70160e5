"""A real kernel, spoken to as a notebook and its widgets would speak to it."""

import ast
import itertools
import json
import subprocess
from contextlib import contextmanager

from jupyter_client import BlockingKernelClient
from jupyter_client.connect import write_connection_file

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
PATIENCE = 60


@contextmanager
def running_kernel(python, folder, env):
    """Starts ipykernel in the given interpreter, with `folder` for all that it writes."""
    connection, _ = write_connection_file(str(folder / "kernel.json"), ip="127.0.0.1", key=b"test")
    # With frozen modules the debugger warns as it loads, which may reach the first cell's stderr.
    command = [python, "-Xfrozen_modules=off", "-m", "ipykernel_launcher"]
    command += ["-f", connection, "--colors=NoColor"]
    folders = dict.fromkeys(["IPYTHONDIR", "XDG_DATA_HOME", "XDG_STATE_HOME"], str(folder))
    client = BlockingKernelClient(connection_file=connection)
    client.load_connection_file()
    with subprocess.Popen(command, cwd=folder, env=env | folders) as process:
        try:
            client.start_channels(hb=False)
            kernel = Kernel(client)
            kernel.wait_until_ready(process)
            yield kernel
        finally:
            client.stop_channels()
            process.kill()


class Kernel:
    def __init__(self, client):
        self.client = client
        self.widgets = {}  # The state of each open widget, as a browser would hold it.

    def wait_until_ready(self, process):
        """What a kernel publishes is lost until the subscription is through, so keep asking."""
        for _ in range(PATIENCE * 5):
            assert process.poll() is None, "The kernel stopped."
            self.client.kernel_info()
            if self.client.iopub_channel.socket.poll(200):
                return
        raise TimeoutError("The kernel did not answer.")

    def run(self, code):
        """Run a cell, and return the mime bundles that it displayed."""
        messages = self._until_handled(self.client.execute(code, stop_on_error=False))
        shown = ("display_data", "execute_result")
        return [each["content"]["data"] for each in messages if each["msg_type"] in shown]

    def value(self, expression):
        (bundle,) = self.run(f"repr(({expression}))")
        return ast.literal_eval(ast.literal_eval(bundle["text/plain"]))

    def show(self, expression):
        """Bind `game` in the kernel, display it, and return its view."""
        bundles = self.run(f"game = {expression}\ngame")
        models = [bundle[WIDGET_TYPE]["model_id"] for bundle in bundles if WIDGET_TYPE in bundle]
        assert models, f"No widget was displayed, only {[list(bundle) for bundle in bundles]}."
        return View(self, models[0])

    def send_to_widget(self, model, data):
        message = self.client.session.msg("comm_msg", {"comm_id": model, "data": data})
        self.client.shell_channel.send(message)
        self._until_handled(message["msg_id"])

    def wait_for(self, condition):
        while not condition():
            self._receive()

    def _until_handled(self, request):
        messages = []
        while not messages or messages[-1]["content"].get("execution_state") != "idle":
            message = self._receive()
            if message["parent_header"].get("msg_id") == request:
                messages.append(message)
        return messages

    def _receive(self):
        message = self.client.get_iopub_msg(timeout=PATIENCE)
        content = message["content"]
        match message["msg_type"]:
            case "error":
                raise AssertionError("\n".join(content["traceback"]))
            case "stream" if content["name"] == "stderr":
                raise AssertionError(content["text"])
            case "comm_open":
                self.widgets[content["comm_id"]] = content["data"]["state"]
            case "comm_msg" if content["data"]["method"] == "update":
                self.widgets[content["comm_id"]].update(content["data"]["state"])
            case "comm_close":
                del self.widgets[content["comm_id"]]
        return message


class View:
    """A stand-in for one table in a browser."""

    def __init__(self, kernel, model):
        self.kernel, self.model = kernel, model
        self.numbers = itertools.count(1)

    @property
    def state(self):
        return self.kernel.widgets[self.model]

    @property
    def table(self):
        return json.loads(self.state["_table"])

    def set_traits(self, **values):
        self.state.update(values)
        self.kernel.send_to_widget(self.model, {"method": "update", "state": values})

    def click(self, action, **fields):
        envelope = {"view": 1, "number": next(self.numbers), "revision": self.table["revision"]}
        content = {"action": action, **envelope, **fields}
        self.kernel.send_to_widget(self.model, {"method": "custom", "content": content})

    def select(self, cards):
        for card in cards.split():
            self.click("select", card=card, on=True)

    def play(self, move):
        if move == "rest":
            self.click("rest")
        else:
            self.select(move)
            self.click("play", cards=self.table["selection"], box="")
