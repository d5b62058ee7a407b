local callbacks = require("statewick.callbacks")
local census = require("statewick.census")
local errors = require("statewick.errors")
local lists = require("statewick.lists")
local random = require("statewick.random")
local values = require("statewick.values")
local warnings = require("statewick.warnings")

local NONE, protect, trace = lists.NONE, errors.protect, errors.trace

---An event on its way.
---@class statewick.Envelope
---@field event statewick.Event
---@field params statewick.Value[]
---@field sender string|false
---@field due integer
---@field label? string
---@field recipient? string|false Only if it is for another agent, or for nobody.
---@field next_spare? statewick.Envelope|false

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
---@field overrides statewick.Values|false The link's answers, which take the place of the game's.
---@field moves integer Changes whenever the active states may have.
---@field status string
---@field now integer
---@field carry number The fraction of a millisecond that advancing by seconds has left over.
---@field ongoing? statewick.Ongoing
---@field random integer
---@field values any[]
---@field active statewick.State[] In document order, from the root.
---@field memories table<statewick.State, statewick.Memory> By the parent of a history.
---@field stacks table<statewick.State, statewick.Memory[]> Those that hold records, by their owner.
---@field raised statewick.Envelope[]
---@field queue statewick.Envelope[]
---@field timers statewick.Envelope[] By due time, and then in the order in which they were started.
---@field event statewick.Event The one most recently taken.
---@field params statewick.Value[]
---@field sender string|false
---@field tick_length integer
---@field stage integer How far a compiled frame has come.
---@field spare statewick.Envelope|false The first of a chain of those that can be used again.
---@field chosen statewick.Move[] What the last selection picked.
---@field judged statewick.Transition[] The shared transitions that it tried.
---@field listeners table<string, statewick.Listener[]> A list is replaced, never changed, so a callback may edit it.
---@field thrown? {error: any} The first error from the game in this call.
---@field is_quiet? boolean
local Context = {}
Context.__index = Context

---@param definition statewick.Definition
---@param host table
---@param name string
---@return statewick.Context
function Context.new(definition, host, name)
    local context = setmetatable({
        definition = definition, host = host, name = name, tick_length = 0, chosen = {}, judged = {},
        -- Each step reads these, and a nil would cost a look in the metatable.
        recorder = false, overrides = false, moves = 0, spare = false, stage = 0,
        values = {}, active = {}, memories = {}, stacks = {}, raised = {}, queue = {}, timers = {},
        listeners = {
            leave = NONE, enter = NONE, change = NONE, rest = NONE, fault = NONE, warning = NONE, log = NONE,
            message = NONE,
        },
    }, Context)
    context:reset()
    return context
end

---Forgets its run, and keeps what the game gave it.
function Context:reset()
    self.carry, self.ongoing, self.moves = 0, nil, self.moves + 1
    self.status, self.now, self.random = "not started", 0, random.seeded(0)
    lists.truncate(self.values, 0)
    lists.append(self.values, self.definition.initial_values)
    self.memories, self.stacks = next(self.memories) and {} or self.memories, next(self.stacks) and {} or self.stacks
    lists.truncate(self.active, 0)
    self:drop_waiting_events()
    self.event, self.params, self.sender = self.definition.no_event, NONE, false
end

function Context:drop_waiting_events()
    lists.truncate(self.raised, 0)
    lists.truncate(self.queue, 0)
    lists.truncate(self.timers, 0)
end

---A copy on which a selection can run unnoticed.
---@return statewick.Context
function Context:to_look_at()
    local copy = Context.new(self.definition, self.host, self.name)
    copy.values, copy.active, copy.random = self.values, lists.append({}, self.active), self.random
    copy.memories, copy.stacks, copy.is_quiet = self.memories, self.stacks, true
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
    return self.ongoing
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
        self.thrown = self.thrown or { error = raised }
    end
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
    if self.recorder then
        self.recorder:callback(kind, subject or 0)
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
    self.thrown = self.thrown or { error = result }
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
        self.thrown = nil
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
    if census.listener and not self.is_quiet then
        census.listener:note_fault(self, message)
    end
    if #self.listeners.fault == 0 and not self.is_quiet then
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

---@param query statewick.Routine
---@param ... statewick.Value
---@return statewick.Value
function Context:ask(query, ...)
    if self.recorder then
        self.recorder:callback(callbacks.CALL, query.index)
    end
    return self:take_answer(query, (self.host[query.name](self.host, ...)))
end

---@param query statewick.Routine
---@param answer any
---@return statewick.Value
function Context:take_answer(query, answer)
    local wanted, recorder = query.returns.type, self.recorder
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
    if recorder then
        recorder:answered(query, converted)
    end
    local warning = not self.is_quiet and warnings.about_answer(self.definition, query, converted)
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
    elseif self.recorder then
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
    if self.recorder then
        self.recorder:drew(given and true)
    end
    if given ~= nil then
        return given ~= false
    end
    self.random = random.next(self.random)
    return self.random / random.MODULUS < probability
end

---@param event statewick.Event
---@param params statewick.Value[]
---@param due integer
---@return statewick.Envelope
function Context:envelope_of(event, params, due)
    local envelope = self.spare
    if not envelope then
        return { event = event, params = params, sender = self.name, due = due, next_spare = false }
    end
    self.spare, envelope.next_spare = envelope.next_spare, false
    envelope.event, envelope.params, envelope.sender, envelope.due = event, params, self.name, due
    return envelope
end

---@param envelope statewick.Envelope Nothing may hold it any more.
function Context:recycle(envelope)
    if envelope.label or envelope.recipient ~= nil then
        envelope.label, envelope.recipient = nil, nil
    end
    self.spare, envelope.next_spare = envelope, self.spare
end

---@param event statewick.Event
---@param params statewick.Value[]
function Context:raise(event, params)
    table.insert(self.raised, self:envelope_of(event, params, 0))
end

---@param event statewick.Event
---@param label string
---@param params statewick.Value[]
---@param delay? integer
---@param agent? string|false
function Context:send(event, label, params, delay, agent)
    self:cancel(label)
    local envelope = self:envelope_of(event, params, self.now + math.max(0, delay or 0))
    envelope.label = label
    if agent ~= nil and agent ~= self.name then
        envelope.recipient = agent
    end
    if delay then
        self:schedule(envelope)
    elseif envelope.recipient ~= nil then
        self:mail(envelope)
    else
        table.insert(self.queue, envelope)
    end
end

---@param envelope statewick.Envelope
function Context:mail(envelope)
    local event = envelope.event
    self:note_callback(callbacks.MESSAGE)
    self:tell("message", event.name, envelope.recipient, values.by_name(event.params, envelope.params))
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

---@param context statewick.Context
---@param list statewick.Envelope[]
---@param matches fun(envelope: statewick.Envelope, subject: any): any
---@param subject any
local function withdraw_from(context, list, matches, subject)
    local kept, count = 0, #list
    for position = 1, count do
        local envelope = list[position]
        list[position] = nil
        if matches(envelope, subject) then
            context:recycle(envelope)
        else
            kept = kept + 1
            list[kept] = envelope
        end
    end
end

---@param matches fun(envelope: statewick.Envelope, subject: any): any
---@param subject? any Spares the caller a closure.
function Context:withdraw(matches, subject)
    if self.timers[1] then
        withdraw_from(self, self.timers, matches, subject)
    end
    if self.queue[1] then
        withdraw_from(self, self.queue, matches, subject)
    end
end

return Context
