-- Tells apart the times that a recorded machine calls the game, as a scenario's `during` does.
local words = require("statewick.scenario_words")

local callbacks = {
    CALL = 0, CANCEL = 1, ENTER = 2, LEAVE = 3, CHANGE = 4, MESSAGE = 5, LOG = 6, FAULT = 7,
    ---How many of them are remembered.
    MOST = 1024,
    ---Of all machines so far.
    count = 0,
}

local MOST, KINDS = callbacks.MOST, 8
local WORDS = { "cancel", "enter", "leave", "change", "message", "log", "fault" }

---The latest, of all machines: one ring stays in the cache. A code holds a subject's index and a kind.
local machines, codes = {}, {}
for place = 1, MOST do
    machines[place], codes[place] = 0, 0
end

---@param machine integer Its number.
---@param kind integer
---@param subject integer The index of a host function or of a state.
---@return integer code
function callbacks.note(machine, kind, subject)
    local count, code = callbacks.count, subject * KINDS + kind
    local place = count % MOST + 1
    machines[place], codes[place], callbacks.count = machine, code, count + 1
    return code
end

---How often a machine has made this callback; or 0 if that is not known.
---@param machine integer
---@param code integer
---@param since integer An earlier `count`.
---@return integer
function callbacks.times(machine, code, since)
    local count, times = callbacks.count, 0
    if count - since <= MOST then
        for each = since, count - 1 do
            local place = each % MOST + 1
            if codes[place] == code and machines[place] == machine then
                times = times + 1
            end
        end
    end
    return times
end

---@param definition statewick.Definition
---@param code integer
---@return string
function callbacks.name(definition, code)
    local kind, subject = code % KINDS, math.floor(code / KINDS)
    if kind == callbacks.CALL then
        return definition.host[subject].name
    elseif kind == callbacks.CANCEL then
        return "on cancel " .. definition.host[subject].name
    end
    local state = kind <= callbacks.CHANGE and definition.states[subject]
    return "on " .. WORDS[kind] .. (state and " " .. words.name(state.path) or "")
end

return callbacks
