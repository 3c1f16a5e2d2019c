<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope">
    <file>style.css</file>
    <file>widgets/ms-banner.ui</file>
    <file>sidebar/ms-pass-row.ui</file>
    <file>sidebar/ms-run-status.ui</file>
    <file>sidebar/ms-sidebar.ui</file>
    <file>graph/ms-error-view.ui</file>
    <file>graph/ms-find-bar.ui</file>
    <file>graph/ms-graph-area.ui</file>
    <file>graph/ms-pane-view.ui</file>
    <file>graph/ms-player-bar.ui</file>
    <file>inspector/ms-inspector.ui</file>
    <file>window/preferences/ms-preferences.ui</file>
    <file>window/ms-target-button.ui</file>
    <file>window/welcome/ms-welcome.ui</file>
    <file>window/ms-window.ui</file>
  </gresource>
</gresources>
