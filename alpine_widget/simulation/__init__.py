"""Strategies played on many deals. Nothing here makes a widget, except to replay a game."""


# HANDOVER: in test_site.py and test_lessons.py, set job.WORTH_INSTALLING; delete this function.
def __getattr__(name: str) -> object:
    if name != "acceleration":
        raise AttributeError(name)
    from . import job

    return job
