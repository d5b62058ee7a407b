-- Each operation of the language, with the types that it takes and the closure that computes it.
local errors = require("statewick.errors")
local lists = require("statewick.lists")
local values = require("statewick.values")

---@alias statewick.Closure fun(context: statewick.Context): any

local abs, ceil, floor, fmod = math.abs, math.ceil, math.floor, math.fmod
local saturate = values.saturate

local INTS = { "int int int" }
local BY_LITERAL = { "int int int literal" }
local FLOATS = { "float float float" }
local NUMBERS = { INTS[1], FLOATS[1] }
local ORDERINGS = { "bool int int", "bool float float" }
local EQUALITIES = lists.map(values.TYPES, function(each) return (("bool T T"):gsub("T", each)) end)
local CHOICES = lists.map(values.TYPES, function(each) return (("T bool T T"):gsub("T", each)) end)

---By "operation result operands...".
---@type table<string, fun(...: statewick.Closure): statewick.Closure>
local operations = {}

---@param name string
---@param signatures string[]
---@param make fun(a: statewick.Closure, b: any, third: statewick.Closure): statewick.Closure
local function define(name, signatures, make)
    for _, signature in ipairs(signatures) do
        operations[name .. " " .. signature] = make
    end
end

---@type fun(number: number): number
local function truncate(number)
    return number ~= number and 0 or saturate(number < 0 and ceil(number) or floor(number))
end

---@type fun(number: number): number
local function round(number)
    local whole = truncate(number)
    return abs(number - whole) >= 0.5 and saturate(whole + (number < 0 and -1 or 1)) or whole
end

---@type fun(number: number): number
local function divisor(number)
    if number == 0 then
        errors.fail("division by zero")
    end
    return number
end

---Lua's `%` takes the sign of its right side, and LuaJIT does not compile `fmod`.
---@type fun(left: number, right: number): number
local function remainder(left, right)
    local size = right > 0 and right or -divisor(right)
    return left < 0 and 0 - -left % size or left % size
end

---@type fun(left: number, right: number): number
local function lesser(left, right)
    return right < left and right or left
end

---@type fun(left: number, right: number): number
local function greater(left, right)
    return left < right and right or left
end

---@type fun(left: string, right: string): string
local function joined(left, right)
    values.bound_string(#left + #right)
    return left .. right
end

-- In the closures, `c` is the context.
define("eventName", { "string" }, function() return function(c) return c.event.name end end)
define("eventSender", { "agent" }, function() return function(c) return c.sender end end)
define("eventDt", { "int" }, function() return function(c) return c.event.kind == "tick" and c.tick_length or 0 end end)
define("resumed", { "bool" }, function() return function(c) return c.ongoing and c.ongoing.is_resuming end end)
define("self", { "agent" }, function() return function(c) return c.name end end)

define("not", { "bool bool" }, function(a) return function(c) return not a(c) end end)
define("eq", EQUALITIES, function(a, b) return function(c) return a(c) == b(c) end end)
define("ne", EQUALITIES, function(a, b) return function(c) return a(c) ~= b(c) end end)
define("lt", ORDERINGS, function(a, b) return function(c) return a(c) < b(c) end end)
define("le", ORDERINGS, function(a, b) return function(c) return a(c) <= b(c) end end)
define("gt", ORDERINGS, function(a, b) return function(c) return a(c) > b(c) end end)
define("ge", ORDERINGS, function(a, b) return function(c) return a(c) >= b(c) end end)
define("cond", CHOICES, function(condition, a, b) return function(c) return (condition(c) and a or b)(c) end end)

define("neg", { "int int" }, function(a) return function(c) return saturate(-a(c)) end end)
define("abs", { "int int" }, function(a) return function(c) return saturate(abs(a(c))) end end)
define("add", INTS, function(a, b) return function(c) return saturate(a(c) + b(c)) end end)
define("sub", INTS, function(a, b) return function(c) return saturate(a(c) - b(c)) end end)
define("mul", INTS, function(a, b) return function(c) return saturate(a(c) * b(c)) end end)
define("div", INTS, function(a, b) return function(c) return truncate(a(c) / divisor(b(c))) end end)
define("rem", INTS, function(a, b) return function(c) return remainder(a(c), b(c)) end end)

define("neg", { "float float" }, function(a) return function(c) return -a(c) end end)
define("abs", { "float float" }, function(a) return function(c) return abs(a(c)) end end)
define("add", FLOATS, function(a, b) return function(c) return a(c) + b(c) end end)
define("sub", FLOATS, function(a, b) return function(c) return a(c) - b(c) end end)
define("mul", FLOATS, function(a, b) return function(c) return a(c) * b(c) end end)
define("div", FLOATS, function(a, b) return function(c) return a(c) / divisor(b(c)) end end)
define("rem", FLOATS, function(a, b) return function(c) return fmod(a(c), divisor(b(c))) end end)
define("min", NUMBERS, function(a, b) return function(c) return lesser(a(c), b(c)) end end)
define("max", NUMBERS, function(a, b) return function(c) return greater(a(c), b(c)) end end)

define("float", { "float int" }, function(a) return function(c) return a(c) * 1.0 end end)
define("int", { "int float" }, function(a) return function(c) return truncate(a(c)) end end)
define("round", { "int float" }, function(a) return function(c) return round(a(c)) end end)

define("add", { "string string string" }, function(a, b) return function(c) return joined(a(c), b(c)) end end)
define("len", { "int string" }, function(a) return function(c) return #a(c):gsub("[\128-\191]", "") end end)
define("str", { "string bool" }, function(a) return function(c) return tostring(a(c)) end end)
define("str", { "string int" }, function(a) return function(c) return ("%d"):format(a(c)) end end)

-- The commonest right operand is a number, which needs no call.
define("add", BY_LITERAL, function(a, b) return function(c) return saturate(a(c) + b) end end)
define("sub", BY_LITERAL, function(a, b) return function(c) return saturate(a(c) - b) end end)
define("mul", BY_LITERAL, function(a, b) return function(c) return saturate(a(c) * b) end end)
define("rem", BY_LITERAL, function(a, b) return function(c) return remainder(a(c), b) end end)

define("random", INTS, function(a, b) return function(c) return c:draw(a(c), b(c)) end end)
define("chance", { "bool float" }, function(a) return function(c) return c:chance(a(c)) end end)

return operations
