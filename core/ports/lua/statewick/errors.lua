-- What the runtime raises inside itself. The game sees only messages.
local errors = {}

local Failure = {}

---Ends the guard, block, load or restore that is running.
---@param format string
---@param ... any
function errors.fail(format, ...)
    error(setmetatable({ message = format:format(...) }, Failure))
end

---@param raised any
---@return string? message Nil unless it came from `fail`.
function errors.message_of(raised)
    return getmetatable(raised) == Failure and raised.message or nil
end

---Adds the stack to an error of the game's, which would otherwise be gone by the time that it is raised again.
---@param raised any
---@param thread? thread Where it was raised, if not here.
---@return any
function errors.trace(raised, thread)
    if type(raised) ~= "string" or not debug or raised:find("stack traceback:", 1, true) then
        return raised
    end
    return thread and debug.traceback(thread, raised) or debug.traceback(raised, 2)
end

---What `protect` is about to call, and how many arguments that gets.
local waiting = { count = 0 }

local function call_waiting()
    local action, count, a, b, c = waiting.action, waiting.count, waiting[1], waiting[2], waiting[3]
    waiting.action, waiting[1], waiting[2], waiting[3] = false, false, false, false
    if count == 0 then
        return action()
    elseif count == 1 then
        return action(a)
    elseif count == 2 then
        return action(a, b)
    end
    return action(a, b, c)
end

---`xpcall` with up to three arguments, which Lua 5.1's does not pass on. A closure for them would be garbage.
---@type fun(action: function, handler: function, ...: any): boolean, any
errors.protect = select(2, xpcall(function(given) return given end, tostring, true)) and xpcall
    or function(action, handler, ...)
        waiting.action, waiting.count, waiting[1], waiting[2], waiting[3] = action, select("#", ...), ...
        return xpcall(call_waiting, handler)
    end

---@param action function
---@param ... any
---@return any result
---@return string? message
function errors.attempt(action, ...)
    local succeeded, result = pcall(action, ...)
    if succeeded then
        return result
    end
    return nil, errors.message_of(result) or error(result, 0)
end

---@param name any
---@return string
function errors.quote(name)
    local shown = tostring(name):gsub("[%z\1-\31]", " ")
    local last = 160
    while shown:find("^[\128-\191]", last + 1) do
        last = last + 1
    end
    return "'" .. shown:sub(1, last) .. (#shown > last and "…'" or "'")
end

---@param holds any
---@param finding string What is wrong with the export otherwise.
---@param name? string Quoted into the finding.
function errors.demand(holds, finding, name)
    if not holds then
        errors.fail("the export is damaged: %s; export the chart again", finding:format(errors.quote(name)))
    end
end

return errors
