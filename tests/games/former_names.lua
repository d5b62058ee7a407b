-- Tries the names of a chart's earlier versions after reloads: lua former_names.lua
local statewick = require("statewick")

-- Compares the values, joined by commas.
local function expect(wanted, ...)
    local words = {}
    for position = 1, select("#", ...) do
        words[position] = tostring((select(position, ...)))
    end
    if table.concat(words, ", ") ~= wanted then
        error(("expected %s, but got %s"):format(wanted, table.concat(words, ", ")), 2)
    end
end

local function story(list) return table.concat(assert(list), ", ") end

local function error_of(method, ...) return (select(2, pcall(method, ...)):gsub("^.-:%d+: ", "")) end

-- Awake holds Patrol and `state`, and Other holds `extra`. What is given no name is left out.
local function version(state, variable, value, extra)
    local other = state and 4 or 3
    return ([[{"statewickEngine": 2, "id": "c", "name": "Guard", "pacing": "immediate", "tickEvery": 100,
        "openEvents": false, "constants": [], "params": [], "events": [{"name": "next", "params": []}], "host": [],
        "guards": [], "actions": [], "rules": [], "variables": [%s],
        "variants": [{"name": "boss", "constants": [], "variables": [%s], "alarms": []}],
        "transitions": [{"id": "t", "from": 2, "on": ["next"], "to": [%d]} %s],
        "states": [{"id": "c", "name": "", "parent": -1, "initial": [1]},
            {"id": "a", "name": "Awake", "parent": 0, "initial": [2]}, {"id": "p", "name": "Patrol", "parent": 1}
            %s %s]}]]):format(
        variable and ('{"id": "v", "name": "%s", "type": "int", "value": %d, "input": true}'):format(variable, value)
            or "",
        variable and '{"index": 0, "value": 500}' or "",
        state and 3 or 2,
        state and ', {"id": "u", "from": 3, "on": ["next"], "to": [2]}' or "",
        state and (', {"id": "b", "name": "%s", "parent": 1, "data": "mud"}'):format(state) or "",
        extra and ([[, {"id": "o", "name": "Other", "parent": 0, "initial": [%d]},
            {"id": "x", "name": "%s", "parent": %d}]]):format(other + 1, extra, other) or "")
end

local FIRST, RENAMED, DELETED = version("Blocked", "hp", 100), version("Stuck", "health", 80), version()

local function set_out(chart, setup)
    local machine, heard = assert(statewick.machine(chart or assert(statewick.load(FIRST)))), {}
    machine:on_fault(function(message) table.insert(heard, message) end)
    machine:record()
    machine:start(setup)
    return machine, machine.chart, heard
end

local function follow_renamings()
    local machine, chart, heard = set_out()
    assert(chart:reload(RENAMED))
    assert(chart:reload(version("Jammed", "life", 100)))
    machine:on_enter("Blocked", function(change) table.insert(heard, change.state) end)
    expect("true, true", machine:jump("Awake/Blocked"), machine:set("hp", 3))
    expect("true, 3, 3", machine:is_active("Stuck"), machine:get("health"), machine:get("life"))
    expect("Awake/Jammed, mud", story(heard), chart:data("Blocked"))
    assert(machine:recording():find('jump "Awake/Jammed".*set life = 3'))
    local later = set_out(assert(chart:variant("boss")), { hp = 9 })
    expect("9, false", later:get("life"), later:is_active("Blocked"))
    assert(later:recording():find("setup life = 9"))
    expect("unknown state 'Never'", error_of(machine.is_active, machine, "Never"))
    expect("unknown variable 'never'", error_of(machine.get, machine, "never"))
end

local function yield_to_the_present()
    local machine, chart = set_out()
    -- A tail that now fits two states is given to neither.
    assert(chart:reload(version("Blocked", nil, nil, "Blocked")))
    machine:jump("Blocked")
    expect("Awake/Blocked", story(machine:active_leaves()))
    for _, extra in ipairs({ "Blocked", "Last" }) do
        assert(chart:reload(version("Stuck", nil, nil, extra)))
        machine:jump("Patrol")
        machine:jump("Blocked")
        expect("true, false", machine:is_active("Other"), machine:is_active("Awake/Blocked"))
    end
end

local function outlive_what_they_named()
    local machine, chart, heard = set_out()
    machine:set("hp", 3)
    machine:jump("Blocked")
    assert(chart:reload(RENAMED))
    assert(chart:reload(DELETED))
    expect("false, 80, mud", machine:is_active("Blocked"), machine:get("hp"), chart:data("Blocked"))
    expect("false, false", machine:jump("Blocked"), machine:set("hp", 1))
    expect("unknown state 'Blocked', unknown variable 'hp'", story(heard))
    expect("500", set_out(assert(chart:variant("boss"))):get("hp"))
end

local function hooks_wait_for_their_states()
    local machine, chart, heard = set_out()
    local function note(word) return function() table.insert(heard, word) end end
    machine:on_enter("Blocked", note("before"))
    local remove = machine:on_enter("Blocked", note("removed"))
    local losses = assert(chart:reload(DELETED))
    expect("a hook was dropped, since the state 'Awake/Blocked' is gone", losses[#losses])
    machine:on_enter("Blocked", note("meanwhile"))
    machine:on_change("*", "Blocked", note("change"))
    machine:on_leave("Blocked", note("leave"))
    remove()
    expect("true, 0, 0, 0", machine:send("next"), #chart:reload(DELETED), #chart:reload(RENAMED), #heard)
    machine:send("next")
    machine:send("next")
    expect("change, before, meanwhile, leave", story(heard))
end

local function are_not_learnt_from_a_refused_export()
    local machine, chart = set_out()
    assert(select(2, chart:reload((RENAMED:gsub('"id": "c"', '"id": "d"', 1)))):find("another chart"))
    assert(chart:reload(DELETED))
    expect("unknown state 'Stuck'", error_of(machine.is_active, machine, "Stuck"))
end

follow_renamings()
yield_to_the_present()
outlive_what_they_named()
hooks_wait_for_their_states()
are_not_learnt_from_a_refused_export()
print("ok")
