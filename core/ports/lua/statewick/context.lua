local callbacks = require("statewick.callbacks")
local census = require("statewick.census")
local envelopes = require("statewick.envelopes")
local errors = require("statewick.errors")
local lists = require("statewick.lists")
local random = require("statewick.random")
local tapes = require("statewick.tape")
local values = require("statewick.values")
local warnings = require("statewick.warnings")

local NONE, protect, trace = lists.NONE, errors.protect, errors.trace

---A hook or a listener. An absent state or target is any.
---@alias statewick.Listener {callback: function, state?: statewick.State, target?: statewick.State}

---Replaces the machine's generator. A draw of nil is left to the machine.
---@class statewick.Dice
---@field random fun(low: integer, high: integer): integer?
---@field chance fun(probability: number): boolean?

---Gives the player's language for a text. Where it gives nil or "", the text stays as it is.
---@alias statewick.Translator fun(text: string): string?

---What goes on beside the timers. A machine has none until it needs one.
---@class statewick.Ongoing
---@field cooldowns table<string, number> When each transition that is off comes on again, by id.
---@field clocks table<statewick.State, integer> The time from which each active state's `elapsed` counts.
---@field tasks statewick.Task[] Those that are running, oldest first.
---@field is_resuming boolean What `resumed` gives.

---Everything that differs between two machines of one chart, and what their code can do.
---@class statewick.Context
---@field definition statewick.Definition
---@field host table
---@field name string What `self` means.
---@field dice? statewick.Dice
---@field translator? statewick.Translator
---@field scheduler statewick.Scheduler Takes the outcomes of its tasks.
---@field machine statewick.Machine
---@field number integer What the census and the editor know it by.
---@field recorder statewick.Recorder|false
---@field tape statewick.Tape|false The recorder's.
---@field overrides statewick.Values|false The link's answers, which take the place of the game's.
---@field moves integer Changes whenever the active states may have.
---@field status string
---@field now integer
---@field carry number The fraction of a millisecond that advancing by seconds has left over.
---@field ongoing statewick.Ongoing|false
---@field random integer
---@field values any[]
---@field active statewick.State[] In document order, from the root.
---@field memories table<statewick.State, statewick.Memory> By the parent of a history.
---@field stacks table<statewick.State, statewick.Memory[]> Those that hold records, by their owner.
---@field raised statewick.Envelope[]
---@field queue statewick.Envelope[]
---@field timers statewick.Envelope[] By due time, and then in the order in which they were started.
---@field event statewick.Event The one most recently taken.
---@field params statewick.Value[] Its own list, as an envelope's is.
---@field sender string|false
---@field tick_length integer
---@field stage integer How far a compiled frame has come.
---@field is_in_call boolean
---@field quiet_until number A frame that ends before this is quiet. Whatever else happens to the machine makes it 0.
---@field quiet_stages statewick.Stages|false What such a frame runs. False if the machine is only waiting.
---@field has_subscribers boolean
---@field chosen statewick.Move[] What the last selection picked.
---@field judged statewick.Transition[] The shared transitions that it tried.
---@field listeners table<string, statewick.Listener[]> A list is replaced, never changed, so a callback may edit it.
---@field thrown {error: any}|false The first error from the game in this call.
---@field is_unnoticed? boolean Whether it is only a copy to look at.
local Context = {}
Context.__index = Context

---@param definition statewick.Definition
---@param host table
---@param name string
---@return statewick.Context
function Context.new(definition, host, name)
    local context = setmetatable({
        definition = definition, host = host, name = name, tick_length = 0,
        -- Each step reads these, and a nil would cost a look in the metatable.
        recorder = false, tape = false, overrides = false, moves = 0, stage = 0, ongoing = false, thrown = false,
        is_in_call = false, quiet_until = 0, quiet_stages = false, has_subscribers = false,
        values = {}, memories = {}, stacks = {}, raised = {}, queue = {}, judged = {},
        active = lists.short(), timers = lists.short(), params = lists.short(), chosen = lists.short(),
        listeners = {
            leave = NONE, enter = NONE, change = NONE, rest = NONE, fault = NONE, warning = NONE, log = NONE,
            message = NONE,
        },
    }, Context)
    context:reset()
    return context
end

local FIRST_RANDOM = random.seeded(0)

---Forgets its run, and keeps what the game gave it.
---@param definition? statewick.Definition Another version of its chart.
function Context:reset(definition)
    if self.definition.has_history or self.definition.has_stacks then
        lists.clear(self.memories)
        lists.clear(self.stacks)
    end
    self.definition = definition or self.definition
    self.carry, self.moves, self.quiet_until = 0, self.moves + 1, 0
    self.status, self.now, self.random = "not started", 0, FIRST_RANDOM
    lists.copy(self.values, self.definition.initial_values)
    lists.truncate(self.active, 0)
    self:drop_waiting_events()
    self.event, self.sender = self.definition.no_event, false
    local ongoing = self.ongoing
    if ongoing then
        lists.clear(ongoing.cooldowns)
        lists.clear(ongoing.clocks)
        lists.truncate(ongoing.tasks, 0)
    end
end

function Context:drop_waiting_events()
    envelopes.recycle_all(self.raised)
    envelopes.recycle_all(self.queue)
    envelopes.recycle_all(self.timers)
end

---Has the scheduler look at it: before the next frame, or at the end of the quiet frame that is running.
function Context:stir()
    self.quiet_until = 0
end

---@param recorder statewick.Recorder|false
function Context:set_recorder(recorder)
    self.recorder, self.tape = recorder, recorder and recorder.tape
    self:stir()
end

---A copy on which a selection can run unnoticed.
---@return statewick.Context
function Context:to_look_at()
    local copy = Context.new(self.definition, self.host, self.name)
    copy.values, copy.active, copy.random = self.values, lists.append({}, self.active), self.random
    copy.memories, copy.stacks, copy.is_unnoticed = self.memories, self.stacks, true
    copy.now, copy.translator, copy.overrides = self.now, self.translator, self.overrides
    if self.ongoing then
        local ongoing = copy:edit_ongoing()
        ongoing.cooldowns, ongoing.clocks = self.ongoing.cooldowns, self.ongoing.clocks
    end
    return copy
end

---@return statewick.Ongoing
function Context:edit_ongoing()
    self.ongoing = self.ongoing or { cooldowns = {}, clocks = {}, tasks = {}, is_resuming = false }
    return self.ongoing --[[@as statewick.Ongoing]]
end

---@param state statewick.State
---@return integer
function Context:elapsed(state)
    return self.now - (self.ongoing and self.ongoing.clocks[state] or self.now)
end

---Runs a whole guard or block. A fault ends it, and gives nil.
---@param code statewick.Code
---@return any
function Context:run(code)
    local succeeded, result = protect(code.run, trace, self)
    if succeeded then
        return result
    end
    self:recover(result, code)
    return nil
end

---@param raised any What has ended the code.
---@param code statewick.Code
function Context:recover(raised, code)
    local reason = errors.message_of(raised)
    if reason then
        self:fault(("%s, in '%s' of %s"):format(reason, code.key, code.owner:describe()))
    else
        self:lose_call()
        self:keep_error(raised)
    end
end

---The first comes out of the game's call, once the machine is at rest.
---@param raised any
function Context:keep_error(raised)
    self.thrown = self.thrown or { error = raised }
    self:stir()
end

---The call in progress holds what a recording cannot say.
function Context:lose_call()
    if self.recorder then
        self.recorder:lose()
    end
end

---Comes before the game is called.
---@param kind integer One of `callbacks`.
---@param subject? integer The index of a host function or of a state.
function Context:note_callback(kind, subject)
    if self.tape then
        tapes.note_callback(self.tape, kind, subject or 0)
    end
end

---@param listener statewick.Listener
---@param ... any
---@return any
function Context:call_back(listener, ...)
    local succeeded, result = protect(listener.callback, trace, ...)
    if succeeded then
        return result
    end
    self:keep_error(result)
    return nil
end

---@param kind string
---@param ... any
function Context:tell(kind, ...)
    for _, listener in ipairs(self.listeners[kind]) do
        self:call_back(listener, ...)
    end
end

function Context:rethrow()
    local thrown = self.thrown
    if thrown then
        self.thrown = false
        error(thrown.error, 0)
    end
end

---@param message string
function Context:fault(message)
    self:note_callback(callbacks.FAULT)
    self:report(message, true)
end

---@param message string
---@param is_own? boolean Whether it comes of the chart, and not of what the game gave.
function Context:report(message, is_own)
    if self.recorder then
        self.recorder:faulted(message, is_own == true)
    end
    if census.listener and not self.is_unnoticed then
        census.listener:note_fault(self, message)
    end
    if #self.listeners.fault == 0 and not self.is_unnoticed then
        print(self.name .. ": " .. message)
    end
    self:tell("fault", message)
end

---@param message string
function Context:warn(message)
    if #self.listeners.warning == 0 then
        print(self.definition.name .. ": warning: " .. message)
    end
    self:tell("warning", message)
end

---@param value statewick.Value
function Context:log(value)
    self:note_callback(callbacks.LOG)
    self:tell("log", value)
end

---@param command statewick.Routine
---@param ... statewick.Value
function Context:command(command, ...)
    self:note_callback(callbacks.CALL, command.index)
    self.host[command.name](self.host, ...)
end

---@param query statewick.Routine
---@param ... statewick.Value
---@return statewick.Value
function Context:ask(query, ...)
    self:note_callback(callbacks.CALL, query.index)
    return self:take_answer(query, (self.host[query.name](self.host, ...)))
end

---@param query statewick.Routine
---@param answer any
---@return statewick.Value
function Context:take_answer(query, answer)
    local wanted = query.returns.type
    if self.overrides and self.overrides[query.name] ~= nil then
        answer = self.overrides[query.name]
    elseif answer == nil and wanted == "agent" then
        answer = false
    end
    local converted = values.convert(answer, wanted)
    if converted == nil then
        self:lose_call()
        errors.fail("the game answered %s with %s, not %s",
            errors.quote(query.name), values.describe_type(answer), values.WITH_ARTICLE[wanted])
    end
    local instead = values.wanted_instead(query.returns, converted)
    if instead then
        self:lose_call()
        errors.fail("the game answered %s with %s, not %s", errors.quote(query.name), errors.quote(converted), instead)
    end
    if self.tape and not tapes.take_answer(self.tape, query.index, tapes.place_of(query), converted) then
        self.recorder:answered(query, converted)
    end
    local warning = not self.is_unnoticed and warnings.about_answer(self.definition, query, converted)
    if warning then
        self:warn(warning)
    end
    return converted
end

---@param low integer
---@param high integer
---@return integer
function Context:draw(low, high)
    if low > high then
        errors.fail("random(%d, %d) has its bounds the wrong way round", low, high)
    end
    local given = self.dice and self.dice.random(low, high)
    if given ~= nil and not values.convert(given, "int") then
        self:lose_call()
    elseif self.recorder and self.dice then
        self.recorder:drew(given)
    end
    if given == nil then
        self.random = random.next(self.random)
        return low + self.random % (high - low + 1)
    elseif not values.whole(given, low, high) then
        errors.fail("the roll %s is not between %d and %d", tostring(given), low, high)
    end
    return math.floor(given)
end

---@param probability number
---@return boolean
function Context:chance(probability)
    local given = self.dice and self.dice.chance(probability)
    if self.recorder and self.dice then
        self.recorder:drew(given and true)
    end
    if given ~= nil then
        return given ~= false
    end
    self.random = random.next(self.random)
    return self.random / random.MODULUS < probability
end

---Makes its event the one most recently taken, and recycles it.
---@param envelope statewick.Envelope
---@return statewick.Event
function Context:open(envelope)
    local event = envelope.event
    self.event, self.sender = event, envelope.sender
    self.params, envelope.params = envelope.params, self.params
    envelopes.recycle(envelope)
    return event
end

---@param envelope statewick.Envelope
function Context:raise(envelope)
    self.raised[#self.raised + 1] = envelope
    self:stir()
end

---@param envelope statewick.Envelope
function Context:enqueue(envelope)
    self.queue[#self.queue + 1] = envelope
    self:stir()
end

---@param envelope statewick.Envelope
---@param label string
---@param delay? integer
---@param agent? string|false
function Context:send(envelope, label, delay, agent)
    self:cancel(label)
    envelope.due, envelope.label = self.now + math.max(0, delay or 0), label
    if agent ~= nil and agent ~= self.name then
        envelope.recipient = agent
    end
    if delay then
        self:schedule(envelope)
    elseif envelope.recipient ~= nil then
        self:mail(envelope)
    else
        self:enqueue(envelope)
    end
end

---@param envelope statewick.Envelope
function Context:mail(envelope)
    local event = envelope.event
    self:note_callback(callbacks.MESSAGE)
    self:tell("message", event.name, envelope.recipient, values.by_name(event.params, envelope.params))
    envelopes.recycle(envelope)
end

---@param envelope statewick.Envelope
function Context:schedule(envelope)
    local timers = self.timers
    local position = #timers
    while position > 0 and timers[position].due > envelope.due do
        timers[position + 1] = timers[position]
        position = position - 1
    end
    timers[position + 1] = envelope
    self:stir()
end

---@type fun(envelope: statewick.Envelope, label: any): boolean
local function has_label(envelope, label)
    return envelope.label == label
end

---@param label string
function Context:cancel(label)
    if label ~= "" then
        self:withdraw(has_label, label)
    end
end

---@param matches fun(envelope: statewick.Envelope, subject: any): any
---@param subject? any Spares the caller a closure.
function Context:withdraw(matches, subject)
    if self.timers[1] then
        envelopes.withdraw(self.timers, matches, subject)
    end
    if self.queue[1] then
        envelopes.withdraw(self.queue, matches, subject)
    end
end

return Context
