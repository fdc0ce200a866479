"""The real settings, with a data folder of their own and none of the developer's variables."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("PARTICULARS_")]:
    del os.environ[_name]
os.environ["PARTICULARS_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="particulars-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or every test client indexes the static files again
