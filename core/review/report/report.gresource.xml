<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/report">
    <file>marks.js</file>
    <file>report.css</file>
    <file>table.js</file>
  </gresource>
</gresources>
