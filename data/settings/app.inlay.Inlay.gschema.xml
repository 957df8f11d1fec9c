<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="inlay">
  <schema id="app.inlay.Inlay" path="/app/inlay/Inlay/">
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'dark'</default>
      <summary>Light or dark. Colours are judged best against a dark surround.</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(0, 0)</default>
      <summary>The window’s size while it is not maximised, or zeros to suit the screen</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="dividers" type="(ddi)">
      <default>(0.66, 0.46, 264)</default>
      <summary>The graph’s share of the width, the preview’s of the height, and the sidebar’s width</summary>
    </key>
    <key name="show-sidebar" type="b">
      <default>false</default>
      <summary>Whether the sidebar is shown</summary>
    </key>
    <key name="sidebar-panel" type="s">
      <default>''</default>
      <summary>The name of the panel that the sidebar shows</summary>
    </key>
    <key name="hides-thumbnails" type="b">
      <default>false</default>
      <summary>Whether nodes go without their thumbnails</summary>
    </key>
    <key name="hides-minimap" type="b">
      <default>false</default>
      <summary>Whether the graph goes without its minimap</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>The files that were last opened or saved, the latest first</summary>
    </key>
  </schema>
</schemalist>
