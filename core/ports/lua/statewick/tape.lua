-- Holds the lines of a recording as entries, which are spelled out only when they are read.
local WAITS = require("statewick.entries").WAITS
local callbacks = require("statewick.callbacks")
local lists = require("statewick.lists")
local luajit = require("statewick.luajit")

---One half of a recording: a checkpoint, and then what followed.
---@alias statewick.Reel any[]

---Writes onto a reel. It is one short list, so that those of a crowd stay in the cache. It has the places below, then
---two for each query, and then the entries of the latest quiet frames, which it winds onto the reel in one go.
---@alias statewick.Tape any[]

---Of the reel, with what is yet to be wound.
local LENGTH = 1
local WOUND = 2
---The length when the latest call began.
local KEPT = 3
---Where the latest wait is that can share its entry with an answer.
local WAIT_AT = 4
---How many more lines the reel is to take.
local ROOM = 5
---The entry of the latest call, which has not been added yet; or false.
local CALL = 6
---The count of all callbacks when that call began.
local FIRST_CALLBACK = 7
local MACHINE = 8
local REEL = 9
---The place before those of the entries.
local HEAD = 10

local MOST_UNWOUND = 36
local MADE_AT_A_TIME = 64
---It equals no answer.
local UNKNOWN = math.huge - math.huge

local count_callbacks, note = callbacks.count, callbacks.note

local tapes = { LENGTH = LENGTH, ROOM = ROOM, CALL = CALL }

---Tapes are made many at a time, so that those of a crowd lie side by side in memory.
---@type statewick.Tape[]
local blank = {}

---@param context statewick.Context
---@return statewick.Tape
function tapes.new(context)
    for position = blank[1] and 0 or MADE_AT_A_TIME, 1, -1 do
        blank[position] = luajit.list_with_room(HEAD + MOST_UNWOUND + 10)
    end
    local tape = table.remove(blank)
    lists.copy(tape, { 0, 0, 0, -1, 0, false, 0, context.number, {}, HEAD + 2 * context.definition.query_count })
    tapes.forget_answers(tape)
    return tape
end

---Where a query's last answer is. The next place has `FIRST_CALLBACK` as it was then.
---@param query statewick.Routine
---@return integer
function tapes.place_of(query)
    return HEAD - 1 + 2 * query.query_number
end

---@param tape statewick.Tape
function tapes.forget_answers(tape)
    for place = HEAD + 1, tape[HEAD] do
        tape[place] = UNKNOWN
    end
end

---Only numbers wait to be wound, since LuaJIT would compile this loop anew for each order of types.
---@param tape statewick.Tape
local function wind(tape)
    local reel, shift = tape[REEL], tape[HEAD] - tape[WOUND]
    for at = tape[WOUND] + 1, tape[LENGTH] do
        reel[at] = tape[at + shift]
    end
    tape[WOUND] = tape[LENGTH]
end
tapes.wind = wind

---@param tape statewick.Tape It has been wound.
---@param reel statewick.Reel It may have been used, so that its list need not grow anew.
function tapes.change_reel(tape, reel)
    tape[REEL], tape[LENGTH], tape[WOUND], tape[KEPT], tape[WAIT_AT] = reel, 0, 0, 0, -1
end

---Follows `add`, or another `put`.
---@param tape statewick.Tape
---@param operand any Not nil.
local function put(tape, operand)
    local length = tape[LENGTH] + 1
    tape[REEL][length], tape[LENGTH], tape[WOUND] = operand, length, length
end
tapes.put = put

---@param tape statewick.Tape
---@param entry statewick.Entry
---@param lines integer What it counts for.
function tapes.add(tape, entry, lines)
    if tape[LENGTH] > tape[WOUND] then
        wind(tape)
    end
    put(tape, entry)
    tape[ROOM] = tape[ROOM] - lines
end

---@type fun(tape: statewick.Tape, index: integer, answer: number)
local function add_number(tape, index, answer)
    local length, shift, wait = tape[LENGTH], tape[HEAD] - tape[WOUND], 0
    tape[ROOM] = tape[ROOM] - 1
    if length == tape[WOUND] then
        put(tape, -index * WAITS)
        put(tape, answer)
        return
    elseif length == tape[WAIT_AT] then
        wait = tape[length + shift]
    else
        length = length + 1
    end
    tape[LENGTH] = length + 1
    tape[length + shift] = -index * WAITS - wait
    tape[length + shift + 1] = answer
end

---@param tape statewick.Tape
function tapes.wind_if_due(tape)
    if tape[LENGTH] - tape[WOUND] > MOST_UNWOUND then
        wind(tape)
    end
end

---Ends the latest call. What has been added so far outlasts `take_back`.
---@param tape statewick.Tape
function tapes.keep(tape)
    tape[KEPT], tape[CALL], tape[FIRST_CALLBACK] = tape[LENGTH], false, count_callbacks()
end

---@param tape statewick.Tape
function tapes.take_back(tape)
    local reel, length = tape[REEL], tape[KEPT]
    wind(tape)
    tape[LENGTH], tape[WOUND] = length, length
    if length == tape[WAIT_AT] then
        reel[length] = math.abs(reel[length]) % WAITS
    end
end

---Begins a quiet frame, unless the reel is full. The latest call is another such frame, or has been added.
---@param tape statewick.Tape
---@param milliseconds integer
---@return boolean
function tapes.begin_frame(tape, milliseconds)
    if tape[ROOM] <= 1 then
        return false
    elseif tape[CALL] then
        local length = tape[LENGTH] + 1
        tape[LENGTH], tape[KEPT], tape[WAIT_AT], tape[ROOM] = length, length, length, tape[ROOM] - 1
        tape[length - tape[WOUND] + tape[HEAD]] = tape[CALL]
    end
    tape[CALL], tape[FIRST_CALLBACK] = milliseconds, count_callbacks()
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

---Remembers an answer, and adds it if it has changed. It leaves that to the recorder, and returns false, if the answer
---is no number, if the query was asked before in this call, or if the reel is full.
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
    if is_first and tape[ROOM] > 0 and type(answer) == "number" then
        add_number(tape, index, answer)
        return true
    end
    return false
end

return tapes
