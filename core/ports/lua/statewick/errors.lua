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
