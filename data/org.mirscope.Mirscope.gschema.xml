<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="org.mirscope.Mirscope.Style">
    <value nick="desktop" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="org.mirscope.Mirscope" path="/org/mirscope/Mirscope/">
    <key name="llc" type="s">
      <default>''</default>
      <summary>The llc to run; empty for the newest on PATH</summary>
    </key>
    <key name="clang" type="s">
      <default>''</default>
      <summary>The clang to run; empty for the one that goes with llc</summary>
    </key>
    <key name="checkout" type="s">
      <default>''</default>
      <summary>The checkout that was last chosen for a patch</summary>
    </key>
    <key name="timeout" type="u">
      <default>0</default>
      <summary>After how many seconds of silence llc is stopped; 0 to leave that to the user</summary>
    </key>
    <key name="editor" type="s">
      <default>''</default>
      <summary>The command of the editor; empty for $VISUAL, $EDITOR or the desktop's</summary>
    </key>
    <key name="style" enum="org.mirscope.Mirscope.Style">
      <default>'desktop'</default>
      <summary>Light or dark</summary>
    </key>
    <key name="font" type="s">
      <default>''</default>
      <summary>The family of the font for code; empty for the system's</summary>
    </key>
    <key name="animation-speed" type="d">
      <range min="0.25" max="4"/>
      <default>1</default>
      <summary>How fast steps play</summary>
    </key>
    <key name="follow-step" type="b">
      <default>true</default>
      <summary>Whether the camera follows the step</summary>
    </key>
    <key name="minimap" type="b">
      <default>true</default>
      <summary>Whether the graph has a minimap</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of recent files, newest first</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1440, 860)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximized</summary>
    </key>
    <key name="sidebar" type="b">
      <default>true</default>
      <summary>Whether the functions and passes are shown</summary>
    </key>
    <key name="sidebar-width" type="i">
      <default>260</default>
      <summary>The width of the functions and passes</summary>
    </key>
    <key name="inspector" type="b">
      <default>true</default>
      <summary>Whether the steps and the inspector are shown</summary>
    </key>
    <key name="inspector-width" type="i">
      <default>0</default>
      <summary>The width of the steps and the inspector; 0 for the least</summary>
    </key>
  </schema>
</schemalist>
