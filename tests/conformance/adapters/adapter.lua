-- Plays trials in the Lua runtime. See ../README.md.
local json = require("statewick.json")
local lists = require("statewick.lists")
local statewick = require("statewick")

local THROWN = {}

local function from_json(value)
    if json.is_object(value) then
        local converted = {}
        for key, item in pairs(value) do
            converted[key] = from_json(item)
        end
        return converted
    end
    return value ~= json.null and value
end

local Player = {}
Player.__index = Player

-- Lua has one false for the bool and for nobody, so the trial says which values are agents.
function Player:to_json(value, name)
    if value ~= value or value == math.huge or value == -math.huge then
        return json.null
    end
    return value == false and lists.contains(self.trial.agents, name) and json.null or value
end

function Player:named_to_json(named, prefix)
    local converted = {}
    for name, value in pairs(named) do
        converted[name] = self:to_json(value, prefix .. name)
    end
    return converted
end

function Player:note(name, ...)
    table.insert(self.calls, json.list({ name, ... }))
end

function Player:note_call(name, arguments)
    self:note(name, lists.unpack(lists.map(arguments, function(value, position)
        return self:to_json(value, name .. "#" .. position)
    end)))
end

local function finish(task, succeeds)
    task[succeeds and "succeed" or "fail"](task)
end

function Player:begin(name, arguments)
    local task, outcome = table.remove(arguments), self.instant_outcomes[name]
    self:note_call(name, arguments)
    table.insert(self.tasks, { name = name, task = task })
    task:on_cancel(function() self:note("@cancel", name) end)
    if outcome ~= nil then
        self.instant_outcomes[name] = nil
        finish(task, outcome)
    end
end

function Player:finish(name, older, succeeds)
    local running = lists.filter(self.tasks, function(each) return each.name == name and each.task:is_running() end)
    if running[older + 1] then
        finish(running[older + 1].task, succeeds)
    end
end

function Player:finish_late(succeeds)
    for _, each in ipairs(self.tasks) do
        if not each.task:is_running() then
            finish(each.task, succeeds)
        end
    end
end

function Player:constant(name)
    local chart = self.machine.chart
    local declared = chart.definition.constant_named[name]
    if not declared then
        return json.null
    end
    local function to_json(value) return declared.type == "agent" and not value and json.null or value end
    local value = chart:constant(name)
    return type(value) == "table" and json.list(lists.map(value, to_json)) or to_json(value)
end

function Player:make_host()
    local host = {}
    for _, name in ipairs(self.trial.commands) do
        host[name] = function(_, ...) self:note_call(name, { ... }) end
    end
    for _, name in ipairs(self.trial.tasks) do
        host[name] = function(_, ...) self:begin(name, { ... }) end
    end
    for name, default in pairs(self.trial.queries) do
        self.stubs[name] = { { arguments = {}, answer = default } }
        host[name] = function(_, ...)
            local given = { ... }
            return from_json(lists.find(self.stubs[name], function(stub)
                local matches = lists.map(stub.arguments, function(each, at) return from_json(each) == given[at] end)
                return not lists.contains(matches, false)
            end).answer)
        end
    end
    return host
end

function Player:take_roll(wanted, with_article)
    local roll = table.remove(self.rolls, 1)
    if roll == nil or type(roll) == wanted then
        return roll
    end
    table.insert(self.faults,
        ("the roll %s was not used, because this draw needs %s"):format(tostring(roll), with_article))
    return nil
end

function Player:load()
    local file = assert(io.open(self.trial.export, "rb"))
    local chart, message = statewick.load(file:read("*a"))
    file:close()
    local dice = {
        random = function() return self:take_roll("number", "an int") end,
        chance = function() return self:take_roll("boolean", "a bool") end,
    }
    if chart and self.trial.variant then
        chart, message = chart:variant(self.trial.variant)
    end
    if chart then
        self.machine, message = statewick.machine(chart, self:make_host(), { dice = dice })
    end
    return message
end

function Player:listen()
    self.machine:on_warning(function() end)
    self.machine:on_fault(function(message) table.insert(self.faults, message) end)
    self.machine:on_message(function(event, recipient, params)
        local converted = self:named_to_json(params, "event.")
        local in_order = lists.map(self.trial.eventParams[event], function(name) return converted[name] end)
        self:note("@send", event, recipient or json.null, lists.unpack(in_order))
    end)
end

function Player:hook(name, kind, state, target, reaction)
    local machine, reactions_left = self.machine, 3
    local function react(...)
        self:note(name, ...)
        if reaction == "throw" then
            error(THROWN)
        elseif json.is_list(reaction) and reactions_left > 0 then
            reactions_left = reactions_left - 1
            self:perform(reaction)
        end
        return reaction ~= "veto"
    end
    local function hook(change)
        local params = self:named_to_json(change.params, "event.")
        return react(change.state, change.source, change.target, change.event, params)
    end
    local adders = {
        leave = function() return machine:on_leave(state, hook) end,
        enter = function() return machine:on_enter(state, hook) end,
        change = function() return machine:on_change(state, target, hook) end,
        rest = function() return machine:subscribe(function() react() end) end,
        log = function() return machine:on_log(react) end,
        fault = function() return machine:on_fault(react) end,
        warning = function() return machine:on_warning(react) end,
    }
    self.removers[name] = adders[kind]()
end

function Player:add_line(key, value, message)
    table.insert(self.lines, message and { error = message } or { [key] = value })
end

function Player:reload(text, keys)
    local losses, message = self.machine.chart:reload(text)
    self:add_line("losses", losses and json.list(losses), message)
    for key, value in pairs(losses and keys or {}) do
        self.trial[key] = value
    end
    return losses and {}
end

-- Returns what the call adds to the line of `run --json`, if it has one.
function Player:perform(call)
    local machine, name = self.machine, call[1]
    local first, second, third = from_json(call[2]), from_json(call[3]), from_json(call[4])
    local quiet = {
        set = function() machine:set(first, second) end,
        seed = function() machine:seed(first) end,
        roll = function() table.insert(self.rolls, first) end,
        stub = function() table.insert(self.stubs[first], 1, { arguments = second, answer = third }) end,
        hook = function() self:hook(lists.unpack(call, 2)) end,
        unhook = function() self.removers[first]() end,
        save = function() self:add_line("save", machine:save()) end,
        can = function() self:add_line("answer", machine:can(first, second)) end,
        isActive = function() self:add_line("answer", machine:is_active(first)) end,
        data = function() self:add_line("answer", machine.chart:data(first) or json.null) end,
        constant = function() self:add_line("answer", self:constant(first)) end,
        reset = function() machine:reset() end,
        record = function() machine:record(first) end,
        recording = function() self:add_line("recording", machine:recording()) end,
        translate = function() machine:set_translator(function(text) return first[text] or "" end) end,
        instantly = function() self.instant_outcomes[first] = second end,
        late = function() self:finish_late(first) end,
    }
    if quiet[name] then
        quiet[name]()
        return nil
    elseif name == "finish" then
        self:finish(first, second, third)
        return {}
    elseif name == "reload" then
        return self:reload(first, call[3])
    end
    local result, message = machine[name == "seconds" and "advance_seconds" or name](machine, first, second, third)
    if name == "restore" then
        self:add_line("losses", result and json.list(result), message)
        return result and {}
    end
    return (name == "step" or (name == "send" and not self.trial.isStepped)) and { accepted = result } or {}
end

function Player:report(line)
    local machine, variables = self.machine, {}
    for _, name in ipairs(self.trial.variables) do
        variables[name] = machine:get(name)
    end
    line.time, line.status, line.active = machine:time(), machine:status(), json.list(machine:active_leaves())
    line.vars = self:named_to_json(variables, "")
    line.calls, line.faults = json.list(self.calls), json.list(self.faults)
    self.calls, self.faults = {}, {}
    table.insert(self.lines, line)
end

local function play(trial)
    local self = setmetatable({
        trial = trial, lines = json.list({}), calls = {}, faults = {}, rolls = {}, stubs = {}, removers = {},
        tasks = {}, instant_outcomes = {},
    }, Player)
    local message = self:load()
    if message then
        return json.list({ { error = message } })
    end
    self:listen()
    for _, call in ipairs(trial.calls) do
        local succeeded, line = pcall(self.perform, self, call)
        if not succeeded then
            assert(line == THROWN, line)
            self:note("@thrown")
            self:report({})
        elseif line then
            self:report(line)
        end
    end
    return self.lines
end

local output = assert(io.open(arg[2], "wb"))
for line in io.lines(arg[1]) do
    output:write(json.encode(play(json.decode(line))), "\n")
end
output:close()
