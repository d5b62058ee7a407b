-- Copies a machine at rest onto a tape, value by value. It becomes a save only when the recording is read.
local Context = require("statewick.context")
local json = require("statewick.json")
local lists = require("statewick.lists")
local luajit = require("statewick.luajit")
local mended = require("statewick.unicode").mended
local save_of = require("statewick.saving")
local tapes = require("statewick.tape")

local put = tapes.put

---Stands for the recipient of an event that is for the machine itself.
local ITSELF = true

local checkpoint = {}

---@type fun(tape: statewick.Tape, list: any[], count: integer)
local function put_list(tape, list, count)
    put(tape, count)
    for position = 1, count do
        put(tape, list[position])
    end
end

---@type fun(take: statewick.Take): any[]
local function take_list(take)
    local list = {}
    for position = 1, take() do
        list[position] = take()
    end
    return list
end

---@type fun(tape: statewick.Tape, map: table)
local function put_map(tape, map)
    for key, value in pairs(map) do
        put(tape, key)
        put(tape, value)
    end
    put(tape, false)
end
luajit.interpret(put_map)

---@type fun(take: statewick.Take, map: table)
local function take_map(take, map)
    local key = take()
    while key do
        map[key] = take()
        key = take()
    end
end

---@type fun(tape: statewick.Tape, waiting: statewick.Envelope[])
local function put_envelopes(tape, waiting)
    put(tape, #waiting)
    for position = 1, #waiting do
        local envelope = waiting[position]
        put(tape, envelope.event)
        put(tape, envelope.sender)
        put(tape, envelope.due)
        put(tape, envelope.label)
        put(tape, envelope.recipient == nil and ITSELF or envelope.recipient)
        put_list(tape, envelope.params, #envelope.event.params)
    end
end

---@type fun(take: statewick.Take, waiting: table[])
local function take_envelopes(take, waiting)
    for position = 1, take() do
        local event, sender, due, label, recipient = take(), take(), take(), take(), take()
        waiting[position] = { event = event, sender = sender, due = due, label = label, params = take_list(take) }
        if recipient ~= ITSELF then
            waiting[position].recipient = recipient
        end
    end
end

---@type statewick.Speller
local function spell(take, definition)
    local copy = Context.new(definition, lists.NONE, "")
    copy.status, copy.now, copy.carry, copy.random = take(), take(), take(), take()
    copy.values, copy.active = take_list(take), take_list(take)
    take_envelopes(take, copy.queue)
    take_envelopes(take, copy.timers)
    if definition.has_history then
        take_map(take, copy.memories)
    end
    for _, owner in ipairs(definition.has_stacks and copy.active or lists.NONE) do
        copy.stacks[owner] = take_list(take)
    end
    if take() then
        local ongoing = copy:edit_ongoing()
        take_map(take, ongoing.cooldowns)
        take_map(take, ongoing.clocks)
        ongoing.tasks = lists.map(take_list(take), function(state) return { state = state } end)
    end
    return "checkpoint " .. mended(json.encode(save_of(copy)))
end

---Adds one line. A history's memory and a stack's record never change, so they are not copied.
---@param tape statewick.Tape
---@param context statewick.Context
function checkpoint.add(tape, context)
    local active, ongoing = context.active, context.ongoing
    tapes.add(tape, spell, 1)
    put(tape, context.status)
    put(tape, context.now)
    put(tape, context.carry)
    put(tape, context.random)
    put_list(tape, context.values, #context.values)
    put_list(tape, active, #active)
    put_envelopes(tape, context.queue)
    put_envelopes(tape, context.timers)
    if context.definition.has_history then
        put_map(tape, context.memories)
    end
    for position = 1, context.definition.has_stacks and #active or 0 do
        local records = context.stacks[active[position]] or lists.NONE
        put_list(tape, records, #records)
    end
    put(tape, ongoing and true)
    if ongoing then
        put_map(tape, ongoing.cooldowns)
        put_map(tape, ongoing.clocks)
        put(tape, #ongoing.tasks)
        for position = 1, #ongoing.tasks do
            put(tape, ongoing.tasks[position].state)
        end
    end
end

return checkpoint
