"""Compiling a function that only other compiled functions call.

Numba would optimise it, with all its callees, and make machine code of it. Each of its callers
would do that again with a copy, so that a deep chain of calls costs the square of its length.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core import codegen, compiler


class _ForLinking(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Its code is optimised, and becomes machine code, only within a function that Python calls."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in self._shared_module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.linkonce_odr
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = Linkage.available_externally  # for which LLVM makes no code


class CalleeCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> object:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
