# HANDOVER: in test_site.py and test_lessons.py, set job.WORTH_INSTALLING; delete this file.
import sys

from . import job

sys.modules[__name__] = job
