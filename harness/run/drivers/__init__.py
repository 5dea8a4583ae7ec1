"""Programs that run inside a sandbox, under the runtime of the solution. Never imported."""
