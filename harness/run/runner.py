"""Runs one solution, by the recipes of its language, as a program or as a function."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Self

from harness.model.challenge import Limits, Shape
from harness.model.errors import GolfError
from harness.model.execution import Execution
from harness.model.language import Command, Recipe, Runtime
from harness.model.solution import Solution
from harness.run.outcomes import OutcomeReader
from harness.run.sandbox import Launcher, Sandbox

DRIVERS = Path(__file__).parent / "drivers"
BUILD_SECONDS = 15.0
DRIVER_START_SECONDS = 0.5


class Runner:
    def __init__(
        self,
        launcher: Launcher,
        solution: Solution,
        runtime: Runtime,
        limits: Limits,
        twin: Self | None = None,
    ) -> None:
        self._launcher = launcher
        self._solution = solution
        self._language = solution.language
        self._runtime = runtime
        self._limits = limits
        shared_code = twin._folder if twin else None
        self._sandbox = Sandbox(launcher, self._language, runtime, limits, shared_code)
        self._folder: Path = self._sandbox.code
        self._source = self._folder / f"solution.{self._language.extension}"
        self._reader = OutcomeReader(self._language, limits, self._folder)
        self._prepared: set[Recipe] = twin._prepared if twin else set()
        self._builds: dict[Recipe, Execution | None] = twin._builds if twin else {}
        self._commands: dict[Command, list[str]] = {}
        self._resident: Recipe | None = None
        self._loaded = False
        self._executable: Path = twin._executable if twin else self._place_runtime()
        if not twin:
            self._source.write_bytes(solution.code)

    def twin(self) -> Self:
        """Another runner for the same built code, to run cases side by side."""
        return type(self)(self._launcher, self._solution, self._runtime, self._limits, self)

    def replace_code(self, code: bytes) -> None:
        """Swap in other code. A resident driver stays, so this is quick but not pristine."""
        self._source.unlink()
        self._source.write_bytes(code)
        self._builds.clear()
        self._loaded = False

    def restart(self) -> None:
        """Give the next call a new process."""
        if self._resident:
            self._sandbox.stop()
        self._resident, self._loaded = None, False

    def execute(self, shape: Shape, text: str, seconds: float, *, forked: bool = False) -> Execution:
        """Run on one input. `forked` lets a program use the language's fork server, if it has one."""
        if shape is not Shape.PROGRAM:
            return self.call(shape, [text], seconds)[0]
        if forked and self._language.fork_server:
            return self._serve(self._language.fork_server, shape, [text], seconds)[0]
        recipe = self._language.program
        if failure := self._build(recipe):
            return failure
        self._resident, self._loaded = None, False
        outcome = self._sandbox.run(self._command(recipe.run, recipe), text.encode(), seconds)
        return self._reader.of_program(outcome, seconds)

    def call(self, shape: Shape, texts: list[str], seconds: float) -> list[Execution]:
        """Call the function on the first text, and on as many more as can be done in a moment."""
        assert self._language.function
        return self._serve(self._language.function, shape, texts, seconds)

    def close(self) -> None:
        self._sandbox.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _serve(self, recipe: Recipe, shape: Shape, texts: list[str], seconds: float) -> list[Execution]:
        if failure := self._build(recipe) or self._load(recipe, seconds):
            return [failure]
        forked = shape is Shape.PROGRAM
        read = self._reader.of_fork if forked else self._reader.of_call
        command, inputs = self._command(recipe.run, recipe), [text.encode() for text in texts]
        executions = []
        for outcome in self._sandbox.ask(command, shape.value, inputs, seconds, tidy=forked):
            execution, reusable = read(outcome, seconds)
            executions.append(execution)
            if not reusable:
                self.restart()
                break
        return executions

    def _load(self, recipe: Recipe, seconds: float) -> Execution | None:
        if self._resident is not recipe:
            self.restart()
        if self._loaded:
            return None
        allowed = seconds if self._resident else max(seconds, DRIVER_START_SECONDS)
        self._resident = recipe
        [outcome] = self._sandbox.ask(self._command(recipe.run, recipe), "load", [b""], allowed, tidy=True)
        failure, reusable = self._reader.of_load(outcome, allowed)
        if not reusable:
            self.restart()
        self._loaded = failure is None
        if failure:
            # Code that does not load would not load for another form either.
            self._builds[recipe] = replace(failure, seconds=0)
        return failure

    def _build(self, recipe: Recipe) -> Execution | None:
        if recipe not in self._builds:
            self._prepare(recipe)
            self._builds[recipe] = self._compile(recipe.build, recipe) if recipe.build else None
        return self._builds[recipe]

    def _prepare(self, recipe: Recipe) -> None:
        if recipe in self._prepared:
            return
        if recipe.driver:
            shutil.copyfile(DRIVERS / recipe.driver, self._folder / recipe.driver)
        if recipe.prepare and (failure := self._compile(recipe.prepare, recipe)):
            raise GolfError(f"cannot build the driver for {self._language.title}: {failure.stderr}")
        self._prepared.add(recipe)

    def _compile(self, command: Command, recipe: Recipe) -> Execution | None:
        self._resident, self._loaded = None, False
        outcome = self._sandbox.build(self._command(command, recipe), BUILD_SECONDS)
        return self._reader.of_build(outcome, BUILD_SECONDS)

    def _command(self, template: Command, recipe: Recipe) -> list[str]:
        if template not in self._commands:
            values = {
                "{runtime}": self._executable,
                "{source}": self._source,
                "{folder}": self._folder,
                "{driver}": self._folder / recipe.driver,
                "{input}": self._sandbox.input,
            }
            words: list[str] = []
            for word in template:
                for placeholder, value in values.items():
                    word = word.replace(placeholder, str(value))
                words += self._solution.flags if word == "{flags}" else [word]
            self._commands[template] = [shutil.which(words[0]) or words[0], *words[1:]]
        return self._commands[template]

    def _place_runtime(self) -> Path:
        """Some runtimes take their settings from files beside the link that starts them."""
        executable = Path(self._runtime.executable)
        if not self._language.beside_runtime:
            return executable
        link = self._folder / "runtime" / executable.name
        link.parent.mkdir()
        link.symlink_to(executable.resolve())
        for name, text in self._language.beside_runtime:
            (link.parent / name).write_text(text.replace("{bin}", str(executable.resolve().parent)))
        return link
