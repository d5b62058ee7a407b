<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-statewick-chart+json">
    <comment>Statewick chart</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.statewick.Statewick"/>
    <glob pattern="*.fsm.json"/>
  </mime-type>
  <mime-type type="application/x-statewick-world+json">
    <comment>Statewick world</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.statewick.Statewick"/>
    <glob pattern="*.world.json"/>
  </mime-type>
  <mime-type type="application/x-statewick-balance+json">
    <comment>Statewick balance</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.statewick.Statewick"/>
    <glob pattern="*.balance.json"/>
  </mime-type>
</mime-info>
