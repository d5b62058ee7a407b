local Event = require("statewick.event")
local lists = require("statewick.lists")

---A transition, with where it goes this time.
---@class statewick.Move
---@field transition statewick.Transition
---@field targets statewick.State[]
---@field domain? statewick.State Nil if it leaves nothing.
---@field stack? statewick.State The owner of the stack that its `pop` or `forget` uses.
---@field entered? statewick.State[] What it enters, once that is known to be always the same.

---@class statewick.Transition
---@field id string
---@field former_ids? string[] What an earlier save may know it by.
---@field source statewick.State
---@field targets statewick.State[]
---@field except statewick.State[]
---@field triggers (string|statewick.State)[] A state stands for its finishing.
---@field timer statewick.Event
---@field delay_text? string
---@field after? statewick.Code The delay of an `after`, or of an `every` if it repeats.
---@field fixed_delay integer|false What that gives, if it is a plain number.
---@field cooldown? statewick.Code
---@field guard? statewick.Code
---@field weight? statewick.Code
---@field action? statewick.Code
---@field move? statewick.Move Its only possible move, unless that depends on a history or a stack.
---@field wildcard? boolean
---@field first? boolean
---@field internal? boolean
---@field force? boolean
---@field push? boolean
---@field pop? boolean
---@field forget? boolean
---@field repeats? boolean
---@field once? boolean
---@field resume? boolean
---@field is_rationed? boolean Whether taking it turns it off, for a while or for good.
---@field spares_its_targets? boolean
---@field has_conditions boolean
local Transition = {}
Transition.__index = Transition

---@param json any
---@param source statewick.State
---@param targets statewick.State[]
---@param except statewick.State[]
---@param triggers (string|statewick.State)[]
---@return statewick.Transition
function Transition.new(json, source, targets, except, triggers)
    local spares_its_targets = json.wildcard and not json.reenter and #targets > 0
    local delay, is_rationed = json.after or json.every, json.once or json.cooldown ~= nil
    local transition = setmetatable({
        id = json.id, source = source, targets = targets, except = except, triggers = triggers,
        timer = Event.new("timer", ""), delay_text = delay and delay.text, repeats = json.every ~= nil,
        former_ids = json.formerIds, once = json.once, resume = json.resume, is_rationed = is_rationed,
        wildcard = json.wildcard, first = json.first, internal = json.internal, force = json.force,
        push = json.push, pop = json.pop, forget = json.forget, spares_its_targets = spares_its_targets,
        has_conditions = json.pop or spares_its_targets or #except > 0 or is_rationed,
        fixed_delay = false,
    }, Transition)
    transition.timer.transition = transition
    return transition
end

---The innermost state that it does not leave on its way to these targets.
---@param targets statewick.State[]
---@return statewick.State? domain Nil without targets.
function Transition:domain_for(targets)
    if #targets == 0 then
        return nil
    end
    local domain = not (self.internal or self.wildcard) and self.source.parent or self.source
    local function is_inside(target) return domain:holds(target) end
    while domain.parent and (domain.is_parallel or not lists.all(targets, is_inside)) do
        domain = domain.parent
    end
    return domain
end

---"Patrol → Chase on noise"
---@return string
function Transition:label()
    local text = self.source.path
    if self.wildcard then
        text = text .. (self.source.parent and "/*" or "*")
    end
    if self.pop then
        text = text .. " → (back)"
    elseif #self.targets > 0 then
        text = text .. " → " .. table.concat(lists.map(self.targets, function(target) return target.path end), ", ")
    end
    if #self.triggers > 0 then
        local names = lists.map(self.triggers, function(each)
            return type(each) == "string" and each or (each.task or each).done.name
        end)
        text = text .. " on " .. table.concat(names, ", ")
    end
    return self.delay_text and text .. (self.repeats and " every " or " after ") .. self.delay_text or text
end

---@return string
function Transition:describe()
    return "the transition " .. self:label()
end

return Transition
