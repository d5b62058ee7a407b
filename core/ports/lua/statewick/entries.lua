-- What a reel holds in place of lines, and how that is spelled.
local callbacks = require("statewick.callbacks")
local words = require("statewick.scenario_words")

---Gives the next operand.
---@alias statewick.Take fun(): any

---Makes a line of the operands that follow its entry.
---@alias statewick.Speller fun(take: statewick.Take, definition: statewick.Definition): string

---A line, a speller, one of the two marks, or the length of a wait. A negative number stands before an answer:
---it holds the index of the query in units of `WAITS`, and the length of a wait that comes first, or 0.
---@alias statewick.Entry string|statewick.Speller|table|integer

local entries = {}

---Longer than any quiet frame.
entries.WAITS = 1024
---Marks the next entry as a call's. Its operands are known first, but its line comes after those from inside the call.
entries.HOLD = {}
---Marks where that line goes.
entries.RELEASE = {}

---Takes the event, the sender and each param.
---@param take statewick.Take
---@return string
function entries.send(take)
    local event, sender, params = take(), take(), {}
    for position = 1, #event.params do
        params[position] = take()
    end
    return words.send_line(event, params, sender)
end

---Takes "set" or "setup", the variable and the value.
---@param take statewick.Take
---@return string
function entries.write(take)
    return words.write_line(take(), take(), take())
end

---@param take statewick.Take
---@return string
function entries.seed(take)
    return ("seed %d"):format(take())
end

---Takes the callback, how often the call had made it, the query and the answer.
---@param take statewick.Take
---@param definition statewick.Definition
---@return string
function entries.stub(take, definition)
    local code, times, line = take(), take(), words.stub_line(take(), take())
    return times > 1 and callbacks.during(definition, code, times, line) or line
end

---Takes each active leaf, and then false.
---@param take statewick.Take
---@return string
function entries.states(take)
    local leaves, leaf = {}, take()
    while leaf do
        leaves[#leaves + 1], leaf = leaf, take()
    end
    return words.states_line(leaves)
end

---@type statewick.Reel, integer
local reading, at = {}, 0

---@type statewick.Take
local function take()
    at = at + 1
    return reading[at]
end

---Appends the lines of a stretch of a reel to `lines`.
---@param lines string[]
---@param definition statewick.Definition
---@param reel statewick.Reel
---@param after integer
---@param last integer
---@return string? held The line of the latest call that was marked.
function entries.spell(lines, definition, reel, after, last)
    local before, held = reading, nil
    reading, at = reel, after
    while at < last do
        local entry = take()
        if entry == entries.HOLD then
            held = take()(take, definition)
        elseif entry == entries.RELEASE then
            lines[#lines + 1] = held
        elseif type(entry) ~= "number" then
            lines[#lines + 1] = type(entry) == "string" and entry or entry(take, definition)
        elseif entry >= 0 then
            lines[#lines + 1] = words.wait_line(entry)
        else
            local index, wait = math.floor(-entry / entries.WAITS), -entry % entries.WAITS
            lines[#lines + 1] = wait > 0 and words.wait_line(wait) or nil
            lines[#lines + 1] = words.stub_line(definition.host[index], take())
        end
    end
    reading = before
    return held
end

return entries
