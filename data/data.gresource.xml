<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope">
    <file compressed="true">examples/blur.log</file>
    <file compressed="true">examples/evaluate.log</file>
    <file>examples/dpp-24-bit.ll</file>
    <file>examples/dpp-24-bit.mir</file>
    <file>examples/dpp-exec-scan.mir</file>
    <file>examples/dpp-scan-overrun.mir</file>
    <file>examples/gemm.cl</file>
    <file>examples/i1-loop.mir</file>
    <file>examples/i1-phi.mir</file>
    <file>examples/i1-undefined-merge.ll</file>
    <file>examples/i1-undefined-merge.mir</file>
    <file>examples/mode-join.ll</file>
    <file>examples/mode-join.mir</file>
    <file>examples/mode-loop.mir</file>
    <file>examples/shift-and-add.patch</file>
    <file>examples/swap-liveness.mir</file>
    <file>examples/wave-reduction.mir</file>
    <file alias="icons/scalable/apps/org.mirscope.Mirscope.svg">desktop/org.mirscope.Mirscope.svg</file>
  </gresource>
</gresources>
