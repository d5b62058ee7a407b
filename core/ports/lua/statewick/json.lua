-- Strict JSON. A list is a table with a mark, so that an empty one differs from an empty object.
local errors = require("statewick.errors")
local lists = require("statewick.lists")

local json = {}

local MOST_LEVELS = 700
local LIST = {}
local WORDS = { ["true"] = true, ["false"] = false }
local ESCAPES = { ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

json.null = setmetatable({}, { __tostring = function() return "null" end })
WORDS.null = json.null

---@param items table
---@return table items
function json.list(items)
    return setmetatable(items, LIST)
end

---@param value any
---@return boolean
function json.is_list(value)
    return getmetatable(value) == LIST
end

---@param value any
---@return boolean
function json.is_object(value)
    return type(value) == "table" and getmetatable(value) == nil
end

---@param text string
---@param at integer
---@param finding? string
local function refuse(text, at, finding)
    local before = text:sub(1, at - 1)
    local _, line_ends = before:gsub("\n", "")
    finding = at > #text and "it is cut short" or finding or "this is not plain JSON"
    errors.fail("%s, at line %d, column %d", finding, line_ends + 1, before:reverse():find("\n") or at)
end

---@param text string
---@param at integer
---@return integer at
---@return string letter
local function skip_space(text, at)
    at = text:find("[^ \t\r\n]", at) or #text + 1
    return at, text:sub(at, at)
end

---@param point integer
---@return string
local function utf8_of(point)
    if point < 0x80 then
        return string.char(point)
    end
    local tail, room = "", 0x40
    repeat
        tail = string.char(0x80 + point % 0x40) .. tail
        point, room = math.floor(point / 0x40), math.floor(room / 2)
    until point < room
    return string.char(0x100 - 2 * room + point) .. tail
end

---@param text string
---@param at integer At the backslash.
---@return string letter
---@return integer after
local function read_escape(text, at)
    local simple = ESCAPES[text:sub(at + 1, at + 1)]
    if simple then
        return simple, at + 2
    end
    local high, low = text:match("^\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
    if high then
        return utf8_of(0x10000 + (tonumber(high, 16) - 0xD800) * 0x400 + tonumber(low, 16) - 0xDC00), at + 12
    end
    local point = tonumber(text:match("^\\u(%x%x%x%x)", at) or "D800", 16)
    if point >= 0xD800 and point < 0xE000 then
        refuse(text, at)
    end
    return utf8_of(point), at + 6
end

---@param text string
---@param at integer After the opening quote.
---@return string value
---@return integer after
local function read_string(text, at)
    local parts = {}
    while true do
        local stop = text:find('["\\%z\1-\31]', at) or #text + 1
        local letter = text:sub(stop, stop)
        parts[#parts + 1] = text:sub(at, stop - 1)
        if letter == '"' then
            return table.concat(parts), stop + 1
        elseif letter ~= "\\" then
            refuse(text, stop)
        end
        parts[#parts + 1], at = read_escape(text, stop)
    end
end

---@param text string
---@param at integer
---@return any value
---@return integer after
local function read_word(text, at)
    local word = text:match("^[%w.+-]*", at)
    ---@type any
    local value = WORDS[word]
    local rest = word:match("^-?0(.*)") or word:match("^-?%d+(.*)")
    if rest and rest:gsub("^%.%d+", ""):gsub("^[eE][+-]?%d+$", "") == "" then
        value = tonumber(word)
    end
    if value == nil or value == math.huge or value == -math.huge then
        refuse(text, at)
    end
    return value, at + #word
end

local read_value

---@param text string
---@param at integer
---@param object table
---@param depth integer
---@return integer after
local function read_member(text, at, object, depth)
    local key, after = read_value(text, at, depth)
    local colon, letter = skip_space(text, after)
    if type(key) ~= "string" or letter ~= ":" then
        refuse(text, colon)
    elseif object[key] ~= nil then
        refuse(text, at, "a key is repeated")
    end
    object[key], after = read_value(text, colon + 1, depth)
    return after
end

---@param text string
---@param at integer
---@param depth integer
---@return any value
---@return integer after
function read_value(text, at, depth)
    local letter
    at, letter = skip_space(text, at)
    if letter == '"' then
        return read_string(text, at + 1)
    elseif letter ~= "[" and letter ~= "{" then
        return read_word(text, at)
    elseif depth >= MOST_LEVELS then
        refuse(text, at, "brackets are nested too deeply")
    end
    local closer = letter == "[" and "]" or "}"
    local container = letter == "[" and json.list({}) or {}
    at, letter = skip_space(text, at + 1)
    while letter ~= closer do
        if closer == "]" then
            container[#container + 1], at = read_value(text, at, depth + 1)
        else
            at = read_member(text, at, container, depth + 1)
        end
        at, letter = skip_space(text, at)
        if letter == "," then
            at = at + 1
        elseif letter ~= closer then
            refuse(text, at)
        end
    end
    return container, at + 1
end

---Fails unless the text is JSON.
---@param text string
---@return any
function json.decode(text)
    local value, after = read_value(text, text:find("^\239\187\191") and 4 or 1, 0)
    after = skip_space(text, after)
    if after <= #text then
        refuse(text, after)
    end
    return value
end

local NUMBER_FORMATS = { "%.15g", "%.16g", "%.17g" }

---With as few digits as give the number back, and a point in every locale.
---@param number number
---@return string
local function encode_number(number)
    local spelling
    for each = 1, #NUMBER_FORMATS do
        spelling = NUMBER_FORMATS[each]:format(number)
        spelling = spelling:find(",", 1, true) and spelling:gsub(",", ".") or spelling
        if tonumber(spelling) == number then
            break
        end
    end
    return spelling
end

local ESCAPED = { ['"'] = '\\"', ["\\"] = "\\\\" }
for byte = 0, 31 do
    ESCAPED[string.char(byte)] = ("\\u%04x"):format(byte)
end

---@param value any
---@return string
function json.encode(value)
    if type(value) == "string" then
        return '"' .. value:gsub('["\\%z\1-\31]', ESCAPED) .. '"'
    elseif type(value) == "number" then
        return encode_number(value)
    elseif json.is_list(value) then
        return "[" .. table.concat(lists.map(value, json.encode), ",") .. "]"
    elseif json.is_object(value) then
        local parts = {}
        for key, item in pairs(value) do
            parts[#parts + 1] = json.encode(key) .. ":" .. json.encode(item)
        end
        table.sort(parts)
        return "{" .. table.concat(parts, ",") .. "}"
    end
    return tostring(value)
end

return json
