<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.statewick.Statewick</id>
  <name>Statewick</name>
  <summary>Draw, debug and verify state machines for games</summary>
  <developer_name>The Statewick authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Statewick is an editor for the state machines of games: characters, quests, tasks and turns.
      It works offline, and a chart means the same in the editor, in the verifier and in every engine.
    </p>
    <ul>
      <li>See mistakes while you draw</li>
      <li>Debug with a log that says why, and go back in time</li>
      <li>Prove that a machine cannot get stuck</li>
      <li>Run many agents together on a grid</li>
      <li>Export for C++, C#, Godot, JavaScript and Lua</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.statewick.Statewick.desktop</launchable>
  <provides>
    <binary>statewick</binary>
    <binary>statewick-cli</binary>
    <mediatype>application/x-statewick-chart+json</mediatype>
    <mediatype>application/x-statewick-world+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
