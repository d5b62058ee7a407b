-- Lends the envelopes in which events wait. All machines share the spare ones, which so stay in the cache.
local lists = require("statewick.lists")

local envelopes = {}

---An event on its way.
---@class statewick.Envelope
---@field event statewick.Event
---@field params statewick.Value[] Its own list. Whatever follows the event's params is left from an earlier use.
---@field sender string|false
---@field due integer
---@field label string Empty if it has none.
---@field recipient? string|false Only if it is for another agent, or for nobody.
---@field next_spare statewick.Envelope|false

---@type statewick.Envelope|false
local spare = false

---@param event statewick.Event
---@param sender string|false
---@return statewick.Envelope
function envelopes.of(event, sender)
    local envelope = spare
    if not envelope then
        return { event = event, params = lists.short(), sender = sender, due = 0, label = "", next_spare = false }
    end
    spare, envelope.next_spare = envelope.next_spare, false
    envelope.event, envelope.sender, envelope.due, envelope.label = event, sender, 0, ""
    return envelope
end

---@param event statewick.Event
---@param sender string|false
---@param params statewick.Value[] They are copied.
---@return statewick.Envelope
function envelopes.holding(event, sender, params)
    local envelope = envelopes.of(event, sender)
    for position = 1, #event.params do
        envelope.params[position] = params[position]
    end
    return envelope
end

---@param event statewick.Event
---@param sender string|false
---@param ... statewick.Value
---@return statewick.Envelope
function envelopes.with_params(event, sender, ...)
    local envelope = envelopes.of(event, sender)
    for position = 1, #event.params do
        envelope.params[position] = select(position, ...)
    end
    return envelope
end

---@param envelope any Nothing may hold it any more.
function envelopes.recycle(envelope)
    if envelope.recipient ~= nil then
        envelope.recipient = nil
    end
    -- Its event would keep a chart alive.
    spare, envelope.next_spare, envelope.event = envelope, spare, false
end

local recycle = envelopes.recycle

---@param list statewick.Envelope[]
function envelopes.recycle_all(list)
    for position = #list, 1, -1 do
        recycle(list[position])
        list[position] = nil
    end
end

---@param list statewick.Envelope[]
---@param matches fun(envelope: statewick.Envelope, subject: any): any
---@param subject any Spares the caller a closure.
function envelopes.withdraw(list, matches, subject)
    local kept = 0
    for position = 1, #list do
        local envelope = list[position]
        list[position] = nil
        if matches(envelope, subject) then
            recycle(envelope)
        else
            kept = kept + 1
            list[kept] = envelope
        end
    end
end

return envelopes
