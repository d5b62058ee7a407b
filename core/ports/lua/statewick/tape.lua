-- Holds the lines of a recording as entries, which are spelled out only when they are read.
local callbacks = require("statewick.callbacks")
local words = require("statewick.scenario_words")

---A machine's latest entries. It is one short list, so that those of many machines stay in the cache. It has the
---places below, then two for each query, and then the entries, which are wound onto a reel every few frames.
---@alias statewick.Tape any[]

---One half of a recording: a checkpoint, and then what followed.
---@alias statewick.Reel {length: integer, [integer]: any}

---Gives the next operand.
---@alias statewick.Take fun(): any

---Makes a line of the operands that follow its entry.
---@alias statewick.Speller fun(take: statewick.Take, definition: statewick.Definition): string

---A line, the length of a wait, or a speller. A negative number stands before an answer: it holds the index of the
---query, and the length of a wait that comes first, or 0.
---@alias statewick.Entry string|integer|statewick.Speller

local LENGTH = 1
---The length when the latest call began.
local KEPT = 2
---Where the latest wait is that can share its entry with an answer.
local WAIT_AT = 3
---How many more lines the reel is to take.
local ROOM = 4
---The entry of the latest call, which has not been added yet; or false.
local CALL = 5
---The count of all callbacks when that call began.
local FIRST_CALLBACK = 6
local MACHINE = 7
local REEL = 8
---The length with no entries.
local EMPTY = 9

local MOST_UNWOUND = 36
---Longer than any quiet frame.
local WAITS = 1024
---It equals no answer.
local UNKNOWN = math.huge - math.huge

local count_callbacks, note = callbacks.count, callbacks.note

local tapes = { ROOM = ROOM, CALL = CALL }

---Where a query's last answer is. The next place has `FIRST_CALLBACK` as it was then.
---@param query statewick.Routine
---@return integer
function tapes.place_of(query)
    return EMPTY - 1 + 2 * query.query_number
end

---@param tape statewick.Tape
function tapes.forget_answers(tape)
    for place = EMPTY + 1, tape[EMPTY] do
        tape[place] = UNKNOWN
    end
end

---@param context statewick.Context
---@return statewick.Tape
function tapes.new(context)
    local empty = EMPTY + 2 * context.definition.query_count
    local tape = { empty, empty, 0, 0, false, 0, context.number, { length = 0 }, empty }
    -- It gets its whole size at once, so that the tapes of a crowd lie side by side.
    for place = EMPTY + 1, empty + MOST_UNWOUND do
        tape[place] = UNKNOWN
    end
    return tape
end

---Moves the entries to the reel. Only between calls.
---@param tape statewick.Tape
---@return statewick.Reel
local function wind(tape)
    local reel, empty = tape[REEL], tape[EMPTY]
    local shift = reel.length - empty
    for place = empty + 1, tape[LENGTH] do
        reel[shift + place] = tape[place]
    end
    reel.length, tape[LENGTH], tape[KEPT], tape[WAIT_AT] = shift + tape[LENGTH], empty, empty, 0
    return reel
end
tapes.wind = wind

---@param tape statewick.Tape
---@param reel statewick.Reel It may have been used, so that its list need not grow anew.
function tapes.change_reel(tape, reel)
    wind(tape)
    tape[REEL], reel.length = reel, 0
end

---@param tape statewick.Tape
---@param operand any Not nil.
function tapes.put(tape, operand)
    local length = tape[LENGTH] + 1
    tape[length], tape[LENGTH] = operand, length
end

---@param tape statewick.Tape
---@param entry statewick.Entry
function tapes.add(tape, entry)
    local length = tape[LENGTH] + 1
    tape[length], tape[LENGTH], tape[ROOM] = entry, length, tape[ROOM] - 1
end

---Ends the latest call. What has been added so far outlasts `take_back`.
---@param tape statewick.Tape
function tapes.keep(tape)
    if tape[LENGTH] - tape[EMPTY] > MOST_UNWOUND then
        wind(tape)
    end
    tape[KEPT], tape[CALL], tape[FIRST_CALLBACK] = tape[LENGTH], false, count_callbacks()
end

---@param tape statewick.Tape
function tapes.take_back(tape)
    local length = tape[KEPT]
    tape[LENGTH] = length
    if length == tape[WAIT_AT] then
        tape[length] = math.abs(tape[length]) % WAITS
    end
end

---Goes from one quiet frame to the next, unless the reel is full.
---@param tape statewick.Tape
---@param milliseconds integer
---@return boolean
function tapes.follow_frame(tape, milliseconds)
    local room, call = tape[ROOM] - 1, tape[CALL]
    if room <= 0 then
        return false
    elseif tape[LENGTH] - tape[EMPTY] > MOST_UNWOUND then
        wind(tape)
    end
    local length = tape[LENGTH] + 1
    tape[LENGTH], tape[KEPT], tape[WAIT_AT], tape[ROOM] = length, length, length, room
    tape[CALL], tape[FIRST_CALLBACK] = milliseconds, count_callbacks()
    tape[length] = call
    return true
end

---Comes before the game is called.
---@param tape statewick.Tape
---@param kind integer One of `callbacks`.
---@param subject integer The index of a host function or of a state, or else 0.
function tapes.note_callback(tape, kind, subject)
    note(tape[MACHINE], kind, subject)
end

---@param tape statewick.Tape
---@return integer times How often the latest call has made its latest callback; or 0 if that is not known.
---@return integer code
function tapes.latest_callback(tape)
    return callbacks.latest(tape[MACHINE], tape[FIRST_CALLBACK])
end

---@param tape statewick.Tape
---@param index integer Of the query.
---@param answer statewick.Value
local function add_stub(tape, index, answer)
    local length, wait = tape[LENGTH], 0
    if length == tape[WAIT_AT] then
        wait = tape[length]
    else
        length = length + 1
    end
    tape[LENGTH], tape[ROOM] = length + 1, tape[ROOM] - 1
    tape[length] = -index * WAITS - wait
    tape[length + 1] = answer
end
tapes.add_stub = add_stub

---Remembers an answer, and adds it if it has changed. It leaves that to the recorder, and returns false, if the query
---was asked before in this call, if the reel is full, or for a text, which a scenario may be unable to say.
---@param tape statewick.Tape
---@param index integer Of the query.
---@param place integer From `place_of`.
---@param answer any
---@return boolean
function tapes.take_answer(tape, index, place, answer)
    local last, is_first = tape[place], tape[place + 1] ~= tape[FIRST_CALLBACK]
    tape[place + 1] = tape[FIRST_CALLBACK]
    if last == answer and (answer ~= 0 or 1 / answer == 1 / last) then
        return true
    end
    tape[place] = answer
    if is_first and tape[ROOM] > 0 and type(answer) ~= "string" then
        add_stub(tape, index, answer)
        return true
    end
    return false
end

---Appends the lines of some entries to `lines`.
---@param lines string[]
---@param definition statewick.Definition
---@param entries any[]
---@param first integer
---@param last integer
---@return string[] lines
function tapes.spell(lines, definition, entries, first, last)
    local at = first - 1
    local function take()
        at = at + 1
        return entries[at]
    end
    while at < last do
        local entry = take()
        if type(entry) ~= "number" then
            lines[#lines + 1] = type(entry) == "string" and entry or entry(take, definition)
        elseif entry >= 0 then
            lines[#lines + 1] = words.wait_line(entry)
        else
            if -entry % WAITS > 0 then
                lines[#lines + 1] = words.wait_line(-entry % WAITS)
            end
            lines[#lines + 1] = words.stub_line(definition.host[math.floor(-entry / WAITS)], take())
        end
    end
    return lines
end

---Appends the lines that have not been wound.
---@param lines string[]
---@param definition statewick.Definition
---@param tape statewick.Tape
function tapes.spell_latest(lines, definition, tape)
    tapes.spell(lines, definition, tape, tape[EMPTY] + 1, tape[LENGTH])
end

return tapes
