"""Trains, resumes and exports both networks at a tiny size. It needs the `train` extra."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

with TemporaryDirectory() as work:
    command = [sys.executable, "-m", "companion", "train", "--crops", "64", "--epochs", "1", "--plans", "64"]
    runs = [
        subprocess.run([*command, "--work", work, "--json"], capture_output=True, text=True, check=False)
        for _ in range(2)
    ]
    assert not any(run.returncode for run in runs), [run.stderr for run in runs]
    first, again = (json.loads(run.stdout) for run in runs)
    assert first == again
    assert first["crops of held-out species"]["toys"]
    assert "Starting training" in runs[0].stderr
    assert "Starting training" not in runs[1].stderr
    assert sum(file.stat().st_size for file in Path(work, "model").glob("*.onnx")) in range(10**6, 25 * 10**6)
