local words = require("statewick.scenario_words")

---It equals no answer.
local UNKNOWN = math.huge - math.huge

---A stretch of a recording. What comes in every frame is kept as numbers, and spelled out only when it is read.
---Its list has each query's last answer, by the query's index, and then the entries. An entry is a line, the length
---of a wait, or the negated index of a query and then its answer.
---@class statewick.Tape
---@field [integer] any
---@field length integer
---@field kept_length integer
---@field lines number What it counts for against the limit.
---@field opening string The lines that bring a machine to where it begins.
---@field host statewick.Routine[]
local Tape = {}
Tape.__index = Tape

---@param opening string
---@param host statewick.Routine[]
---@param spent? statewick.Tape One that is used again, so that its list need not grow anew.
---@return statewick.Tape
function Tape.new(opening, host, spent)
    local tape = spent or setmetatable({ length = 0, kept_length = 0, lines = 0, opening = "", host = host }, Tape)
    tape.length, tape.kept_length, tape.lines, tape.opening = #host, #host, 0, opening
    tape:forget_answers()
    return tape
end

function Tape:forget_answers()
    for index = 1, #self.host do
        self[index] = UNKNOWN
    end
end

---Remembers an answer, and returns whether it differs from the last.
---@param index integer
---@param answer any
---@return boolean
function Tape:is_news(index, answer)
    local last = self[index]
    if last == answer and (answer ~= 0 or 1 / answer == 1 / last) then
        return false
    end
    self[index] = answer
    return true
end

---@param entry string|integer A line, or the length of a wait.
function Tape:add(entry)
    local length = self.length + 1
    self[length], self.length, self.lines = entry, length, self.lines + 1
end

---@param index integer
---@param answer statewick.Value
function Tape:add_stub(index, answer)
    local length = self.length
    self[length + 1] = -index
    self[length + 2] = answer
    self.length, self.lines = length + 2, self.lines + 1
end

---What has been added so far outlasts `take_back`.
function Tape:keep()
    self.kept_length = self.length
end

function Tape:take_back()
    self.length = self.kept_length
end

---Appends its lines to `lines`.
---@param lines string[]
---@param after? integer An earlier `length`.
function Tape:spell(lines, after)
    local at = (after or #self.host) + 1
    while at <= self.length do
        local entry = self[at]
        if type(entry) == "string" then
            lines[#lines + 1] = entry
        elseif entry >= 0 then
            lines[#lines + 1] = words.wait_line(entry)
        else
            at = at + 1
            lines[#lines + 1] = words.stub_line(self.host[-entry], self[at])
        end
        at = at + 1
    end
end

return Tape
