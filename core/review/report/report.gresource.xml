<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/report">
    <file>mirscope-report.css</file>
    <file>mirscope-report.js</file>
  </gresource>
</gresources>
