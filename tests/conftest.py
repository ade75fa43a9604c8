import os
import sys

from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # Off screen, Qt does not ask Windows for its fonts.
    os.environ["QT_QPA_FONTDIR"] = os.environ["SYSTEMROOT"] + r"\Fonts"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
