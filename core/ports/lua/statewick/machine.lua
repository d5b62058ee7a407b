local Context = require("statewick.context")
local END_OF_TIME = require("statewick.formats").END_OF_TIME
local Recorder = require("statewick.recorder")
local SaveFitter = require("statewick.save_fitter")
local Scheduler = require("statewick.scheduler")
local begin_taped_frame = require("statewick.tape").begin_frame
local census = require("statewick.census")
local errors = require("statewick.errors")
local input = require("statewick.input")
local json = require("statewick.json")
local lists = require("statewick.lists")
local microstep = require("statewick.microstep")
local quiet = require("statewick.quiet")
local random = require("statewick.random")
local reloading = require("statewick.reloading")
local save_of = require("statewick.saving")
local save_reader = require("statewick.save_reader")
local selection = require("statewick.selection")
local values = require("statewick.values")
local warnings = require("statewick.warnings")
local words = require("statewick.scenario_words")

local NONE, QUIET_LENGTHS, play_quietly, refuse = lists.NONE, quiet.LENGTHS, quiet.play, input.refuse
---Keeps sixty sixtieths of a second from adding up to 999 ms.
local ROUNDING_SLACK = 1e-6

---The params of the event that is being sent, in their declared order.
---@type statewick.Value[]
local arranged = {}

---@alias statewick.Options {self?: string, seed?: integer, dice?: statewick.Dice}
---@alias statewick.Remover fun()

---One running instance of a chart.
---@class statewick.Machine
---@field chart statewick.Chart
---@field package context statewick.Context
---@field package scheduler statewick.Scheduler
---@field package first_seed integer
local Machine = {}
Machine.__index = Machine

---@type fun(seed: any): integer?
local function reduced_seed(seed)
    return values.whole(seed, 0, math.huge) and seed < math.huge and math.floor(seed % (random.MODULUS - 1)) or nil
end

---@param chart statewick.Chart
---@param host table
---@param options statewick.Options
---@return statewick.Machine
function Machine.new(chart, host, options)
    reloading.demand_host_functions(chart.definition, host)
    local context = Context.new(chart.definition, host, options.self or chart.name)
    local machine = setmetatable({
        chart = chart, context = context, scheduler = Scheduler.new(context),
        first_seed = reduced_seed(options.seed) or 0,
    }, Machine)
    context.dice, context.machine = options.dice, machine
    machine:seed(options.seed or 0)
    census.add(context)
    return machine
end

---@return "not started"|"running"|"success"|"failure"
function Machine:status()
    return self.context.status
end

---@return integer milliseconds
function Machine:time()
    return self.context.now
end

---@param seed integer
function Machine:seed(seed)
    local context, reduced = self.context, reduced_seed(seed)
    if not reduced then
        refuse(self.scheduler, tostring(seed) .. " cannot be a seed; use a whole number, 0 or more")
        return
    elseif context.recorder then
        context.recorder:seed(reduced)
    end
    context.random = random.seeded(reduced)
end

---@param translator? statewick.Translator
function Machine:set_translator(translator)
    self.context.translator = translator
end

---Sets all of the variables, or none.
---@type fun(machine: statewick.Machine, setup: statewick.Values): boolean
local function set_up(machine, setup)
    local variables, renamed = machine.context.definition.variables, nil
    for name, value in pairs(setup) do
        local index = input.write_of(machine.scheduler, name, value)
        if not index then
            return false
        elseif variables[index].name ~= name then
            renamed = renamed or {}
            renamed[index] = name
        end
    end
    -- The chart's order gives any warnings in the same order each time.
    for index, variable in ipairs(variables) do
        if setup[variable.name] ~= nil then
            machine:set(variable.name, setup[variable.name])
        elseif renamed and renamed[index] then
            machine:set(variable.name, setup[renamed[index]])
        end
    end
    return true
end

---@param setup? statewick.Values
---@return boolean started
function Machine:start(setup)
    if self.context.status ~= "not started" then
        return refuse(self.scheduler, "the machine has already started")
    elseif setup and not set_up(self, setup) then
        return false
    end
    -- A listener for warnings may have started it.
    if self.context.status == "not started" then
        if self.context.recorder then
            self.context.recorder:input_between_calls("start")
        end
        self.scheduler:call(Scheduler.begin_start)
    end
    return true
end

---@param name string
---@param params? statewick.Values
---@param sender? string|false
---@return boolean? accepted Nil if it waits in the queue.
function Machine:send(name, params, sender)
    local context, scheduler = self.context, self.scheduler
    local event = context.definition.event_named[name] or context.definition:event_called(name)
    if context.status ~= "running" then
        return context.status == "not started" and refuse(scheduler, input.NOT_STARTED)
    elseif not event or event.is_private then
        return refuse(scheduler, input.complaint_about(name, event))
    end
    local complaint = (params or event.params[1]) and values.arrange_params(event, params or NONE, arranged)
    if complaint then
        return refuse(scheduler, complaint)
    elseif sender and type(sender) ~= "string" then
        return refuse(scheduler, "the sender of an event must be an agent")
    elseif context.recorder then
        context.recorder:send(event, arranged, sender or false)
    end
    -- A callback may send another event before the game is warned.
    local strays = event.has_ranges and not values.are_in_range(event.params, arranged) and lists.append({}, arranged)
    local accepted = scheduler:post(event, arranged, sender or false)
    if strays then
        for position, param in ipairs(event.params) do
            scheduler:warn(warnings.about_param(context.definition, event, param, strays[position]))
        end
    end
    scheduler:conclude()
    return accepted
end

---@return boolean? accepted Nil if the call has to wait.
function Machine:step()
    local context = self.context
    if context.recorder then
        -- A game may step in every frame, with nothing to take.
        context.recorder:input((self.context.is_in_call or #context.queue > 0) and "step")
    end
    return self.scheduler:call(Scheduler.handle_queued)
end

---@param milliseconds integer
function Machine:advance(milliseconds)
    local context, length = self.context, QUIET_LENGTHS[milliseconds]
    if length and not context.is_in_call then
        if context.quiet_until == 0 then
            quiet.begin(context)
        end
        if context.now + length < context.quiet_until
            and (not context.tape or begin_taped_frame(context.tape, length)) then
            play_quietly(context, length)
            return
        end
    end
    local whole = values.whole(milliseconds, 0, END_OF_TIME - context.now)
    if context.status == "not started" then
        refuse(self.scheduler, input.NOT_STARTED)
    elseif whole then
        if context.recorder then
            context.recorder:wait(whole)
        end
        self.scheduler:call(Scheduler.begin_advance, whole)
    else
        refuse(self.scheduler, ("time cannot advance by %s ms"):format(tostring(milliseconds)))
    end
end

---@param seconds number
function Machine:advance_seconds(seconds)
    if not (type(seconds) == "number" and seconds >= 0 and seconds * 1000.0 <= END_OF_TIME) then
        refuse(self.scheduler, ("time cannot advance by %s s"):format(tostring(seconds)))
        return
    end
    local exact = self.context.carry + seconds * 1000
    local whole = math.max(0, math.floor(exact + ROUNDING_SLACK))
    self.context.carry = exact - whole
    self:advance(whole)
end

---@param variable string
---@param value statewick.Value
---@return boolean suits
function Machine:set(variable, value)
    local context, scheduler = self.context, self.scheduler
    local index, written = input.write_of(scheduler, variable, value)
    if not index then
        return false
    end
    local declared, has_started = context.definition.variables[index], context.status ~= "not started"
    if context.recorder then
        context.recorder:write(has_started and "set" or "setup", declared, written)
    end
    if context.is_in_call then
        table.insert(scheduler.deferred_writes, { index = index, value = written })
    else
        context.values[index] = written
    end
    context:stir()
    local warning = warnings.about_set(context.definition, declared, has_started)
    if warning then
        scheduler:warn(warning)
        scheduler:conclude()
    end
    return true
end

---Cancels its tasks, and makes it as new. It keeps its host, options, hooks and translator.
---@return boolean is_reset
function Machine:reset()
    if self.context.is_in_call then
        return refuse(self.scheduler, "a machine cannot be reset from inside a callback; wait until the call returns")
    elseif self.context.recorder then
        self.context.recorder:input("reset")
    end
    self.scheduler:reset()
    self:seed(self.first_seed)
    self.context:rethrow()
    return true
end

---@param state string
---@return boolean jumped
function Machine:jump(state)
    local context, target = self.context, self.chart:state_called(state)
    if target.is_gone then
        return refuse(self.scheduler, "unknown state " .. errors.quote(state))
    elseif context.status == "not started" then
        return refuse(self.scheduler, input.NOT_STARTED)
    elseif self.context.is_in_call then
        return refuse(self.scheduler, "the machine cannot jump to that state now")
    elseif context.recorder then
        context.recorder:input("jump " .. words.quoted(target.path))
    end
    self.scheduler:call(function(scheduler)
        scheduler.has_news = scheduler:begin_macrostep(context.definition.no_event, false)
        microstep.jump_to(context, target)
    end)
    return true
end

---@param variable string
---@return any
function Machine:get(variable)
    local index = self.context.definition.variable_positions[variable] or self.chart:position_of_renamed(variable)
    if index then
        return self.context.values[index]
    end
    local declared = self.chart.family.past:declared_value(variable, self.chart.variant_name)
    if declared == nil then
        error("unknown variable " .. errors.quote(variable), 2)
    end
    return declared
end

---@param name string
---@param params? statewick.Values
---@return boolean
function Machine:can(name, params)
    local event = self.context.definition:event_called(name)
    local in_order = {}
    if self.context.status ~= "running" or not event or event.is_private
        or values.arrange_params(event, params or NONE, in_order) then
        return false
    end
    local copy = self.context:to_look_at()
    copy.event, copy.params = event, in_order
    local accepts = selection.select(copy, event)
    copy:rethrow()
    return accepts
end

---@param state string
---@return boolean
function Machine:is_active(state)
    return lists.contains(self.context.active, self.chart:state_called(state))
end

---@return string[] paths
function Machine:active_leaves()
    local leaves = lists.filter(self.context.active, function(state) return state.is_leaf end)
    return lists.map(leaves, function(state) return state.path end)
end

---@param machine statewick.Machine
---@param kind string
---@param callback function
---@param state? string
---@param target? string
---@return statewick.Remover
local function listen(machine, kind, callback, state, target)
    local function unless_any(reference)
        return reference and reference ~= "*" and machine.chart:state_called(reference) or nil
    end
    local context = machine.context
    local listeners = context.listeners
    local function replace(list)
        listeners[kind] = list
        context.has_subscribers = listeners.rest[1] ~= nil
    end
    local listener = { callback = callback, state = unless_any(state), target = unless_any(target) }
    replace(lists.append(lists.append({}, listeners[kind]), { listener }))
    return function() replace(lists.filter(listeners[kind], function(other) return other ~= listener end)) end
end

---@param state string
---@param hook fun(change: statewick.Change): boolean? False vetoes.
---@return statewick.Remover
function Machine:on_leave(state, hook) return listen(self, "leave", hook, state) end

---@param state string
---@param hook fun(change: statewick.Change)
---@return statewick.Remover
function Machine:on_enter(state, hook) return listen(self, "enter", hook, state) end

---@param source string
---@param target string
---@param hook fun(change: statewick.Change)
---@return statewick.Remover
function Machine:on_change(source, target, hook) return listen(self, "change", hook, source, target) end

---@param listener fun(machine: statewick.Machine)
---@return statewick.Remover
function Machine:subscribe(listener) return listen(self, "rest", function() listener(self) end) end

---@param listener fun(message: string)
---@return statewick.Remover
function Machine:on_fault(listener) return listen(self, "fault", listener) end

---@param listener fun(message: string)
---@return statewick.Remover
function Machine:on_warning(listener) return listen(self, "warning", listener) end

---@param listener fun(value: statewick.Value)
---@return statewick.Remover
function Machine:on_log(listener) return listen(self, "log", listener) end

---@param listener fun(event: string, recipient: string|false, params: statewick.Values)
---@return statewick.Remover
function Machine:on_message(listener) return listen(self, "message", listener) end

---@return string? text
---@return string? message
function Machine:save()
    if self.context.is_in_call then
        return nil, "a machine cannot be saved in the middle of a step; wait until it is at rest"
    end
    return json.encode(save_of(self.context))
end

---@param text string
---@return string[]? losses What it had to drop, as sentences.
---@return string? message
function Machine:restore(text)
    local context = self.context
    if self.context.is_in_call then
        return nil, "a machine cannot be restored from inside a callback; wait until the call returns"
    end
    local save, message = errors.attempt(save_reader.read, text, context.definition)
    if not save then
        return nil, message
    elseif context.recorder then
        context.recorder:restore(text)
    end
    self.scheduler:reset()
    local losses, unfinished, new_timers = SaveFitter.fit(context, save)
    self.scheduler:call(function(scheduler) scheduler:take_up(unfinished, new_timers) end)
    return losses
end

---Keeps its recent past from now on.
---@param limit? integer In lines. 0 stops it.
function Machine:record(limit)
    local context, lines = self.context, math.min(limit or Recorder.USUAL_LIMIT, values.INT_MAX)
    if lines > 0 then
        local recorder = context.recorder or Recorder.new(context, lines)
        recorder:keep(lines)
    else
        context:set_recorder(false)
    end
end

---@return string scenario Empty unless it is recorded.
function Machine:recording()
    return self.context.recorder and self.context.recorder:text() or ""
end

return Machine
