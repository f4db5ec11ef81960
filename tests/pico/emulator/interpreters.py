"""Two ways to run the firmware's files, unchanged, against an emulated Pico."""

import builtins
import json
import subprocess
import zipfile
from pathlib import Path
from types import ModuleType, SimpleNamespace

from tests.pico.emulator import assembler, standins

FIRMWARE = Path(__file__).parents[3] / "firmware"
FIRST_FIRMWARE = Path(__file__).parents[2] / "data/firmware-1.0.zip"
"""What is on every Pico that was flashed by the first snapbox. It never changes."""
_VIPER_CASTS = dict.fromkeys(("ptr8", "ptr32"), lambda buffer: buffer)


def importer(pico, folder=FIRMWARE):
    """The firmware gets an `import` of its own, so that the stand-ins reach nothing else."""
    modules = standins.modules(pico, assembler.assemble)
    modules["micropython"] = SimpleNamespace(viper=lambda function: function, const=int)

    def load(name, *_):
        if name in ("array", "binascii"):
            return __import__(name)
        if name not in modules:
            path = folder / f"{name.replace('.', '/')}.py"
            modules[name] = module = ModuleType(name)
            module.__builtins__ = vars(builtins) | _VIPER_CASTS | {"__import__": load}
            exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
        return modules[name]

    return load


def on_cpython(pico, folder=FIRMWARE):
    importer(pico, folder)("main")


def first_on_cpython(pico):
    with zipfile.ZipFile(FIRST_FIRMWARE) as archive:
        on_cpython(pico, zipfile.Path(archive))


def on_micropython(program):
    def run(pico):
        command = [program, "-X", "heapsize=1M", Path(__file__).with_name("inside.py"), FIRMWARE]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, bufsize=1, **pipes) as child:
            try:
                for line in child.stdout:
                    name, arguments = json.loads(line)
                    print(json.dumps(getattr(pico, name)(*arguments)), file=child.stdin)
                raise AssertionError(f"the firmware stopped: {child.stderr.read()}")
            finally:
                child.kill()

    return run
