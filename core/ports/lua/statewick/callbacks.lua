-- Tells apart the times that a recorded machine calls the game, as a scenario's `during` does.
local words = require("statewick.scenario_words")

local callbacks = {
    CALL = 0, CANCEL = 1, ENTER = 2, LEAVE = 3, CHANGE = 4, MESSAGE = 5, LOG = 6, FAULT = 7,
    ---How many of them are remembered.
    MOST = 1024,
}

local MOST, KINDS = callbacks.MOST, 8
local WORDS = { "cancel", "enter", "leave", "change", "message", "log", "fault" }

---The latest, of all machines: one ring stays in the cache. A code holds a subject's index and a kind.
local machines, codes = {}, {}
for place = 1, MOST do
    machines[place], codes[place] = 0, 0
end

---Of all machines so far.
local count = 0

---@return integer
function callbacks.count()
    return count
end

---@param machine integer Its number.
---@param kind integer
---@param subject integer The index of a host function or of a state.
function callbacks.note(machine, kind, subject)
    local place = count % MOST + 1
    machines[place], codes[place], count = machine, subject * KINDS + kind, count + 1
end

---A machine's latest callback, and how often it has made that one; or 0 times if that is not known.
---@param machine integer
---@param since integer An earlier `count`.
---@return integer times
---@return integer code
function callbacks.latest(machine, since)
    local times, code = 0, 0
    if count - since <= MOST then
        for each = count - 1, since, -1 do
            local place = each % MOST + 1
            if machines[place] == machine and (times == 0 or codes[place] == code) then
                times, code = times + 1, codes[place]
            end
        end
    end
    return times, code
end

---@param definition statewick.Definition
---@param code integer
---@return string
local function name_of(definition, code)
    local kind, subject = code % KINDS, math.floor(code / KINDS)
    if kind == callbacks.CALL then
        return definition.host[subject].name
    elseif kind == callbacks.CANCEL then
        return "on cancel " .. definition.host[subject].name
    end
    local state = kind <= callbacks.CHANGE and definition.states[subject]
    return "on " .. WORDS[kind] .. (state and " " .. words.name(state.path) or "")
end

---@param definition statewick.Definition
---@param code integer
---@param times integer
---@param line string
---@return string
function callbacks.during(definition, code, times, line)
    return "during " .. name_of(definition, code) .. (times > 1 and (" %d"):format(times) or "") .. ": " .. line
end

return callbacks
