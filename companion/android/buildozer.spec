# Used by build.py, which lays the app out beside it and gives the reasons.

[app]
title = Bakuref
package.name = bakuref
package.domain = org.bakuref
source.dir = app
version.regex = __version__ = "(.*)"
version.filename = %(source.dir)s/companion/__init__.py

# The first six are python-for-android's recipes, which set their own versions. The rest are pure Python.
# Kivy brings charset_normalizer, whose later versions have an Android wheel that the host's pip refuses.
# The underscore matters. build.py puts chardet in the app's folder, or the host's compiled wheel would go in.
requirements = python3,kivy,numpy,opencv,android,sqlite3,platformdirs,pyserial,openpyxl,et_xmlfile,babel,cattrs,attrs,typing_extensions,charset_normalizer==2.1.1
p4a.commit = v2026.05.09

orientation = landscape, landscape-reverse, portrait, portrait-reverse
android.manifest.orientation = fullUser
fullscreen = 1
android.wakelock = True

# INTERNET is only for a network camera or mat that the user names.
android.permissions = android.permission.CAMERA, android.permission.INTERNET
# A backup would copy pictures of the table off the device.
android.allow_backup = False

# NumPy's recipe needs 24.
android.minapi = 24
android.ndk_api = 24
android.archs = arm64-v8a

[buildozer]
log_level = 2
