-- The shapes of an export and of a save. A program wrote both, so any departure means damage.
local errors = require("statewick.errors")
local fits_its_checksum = require("statewick.checksum")
local json = require("statewick.json")
local lists = require("statewick.lists")
local values = require("statewick.values")

local formats = {}

---The largest time that every runtime can hold exactly.
formats.END_OF_TIME = 9007199254740992
---Of exports and of saves. Every earlier one is read too.
formats.VERSION = 2

local VERSION_KEYS = { export = "statewickEngine", save = "statewickSave" }
local REMEDIES = { export = "export the chart again", save = "restore another one" }

---A key that ends in `?` may be absent, and a shape that ends in `[]` is a list.
local DESCRIPTIONS = {
    export = [[statewickEngine:version id:text name:text pacing:pacing tickEvery:count openEvents:flag
        variables:field[] constants:constant[] params:field[] events:event[] host:routine[] guards:named[]
        actions:named[] states:state[] transitions:transition[] rules:rule[] enums?:enum[] alarms?:alarm[]
        variants?:variant[] checksum?:count]],
    enum = "name:text values:enum_value[]",
    enum_value = "name:text id?:text",
    field = [[name:text type:type id?:text formerIds?:text[] value?:any min?:any max?:any enum?:count input?:input
        translate?:flag]],
    constant = "name:text type:type value:any enum?:count",
    event = "name:text params:field[] private?:flag id?:text",
    routine = "name:text params:field[] returns?:field task?:flag canFail?:flag changes?:count[]",
    named = "name:text code:code",
    code = "text:text tree:any",
    state = [[id:text formerIds?:text[] name:text parent:int kind?:kind outcome?:outcome initial?:count[] entry?:code
        exit?:code tick?:code leaveIf?:code task?:code timed?:flag rests?:flag data?:any]],
    transition = [[id:text formerIds?:text[] from:count except?:count[] to?:count[] on?:any[] after?:code every?:code
        cooldown?:code if?:code weight?:code do?:code wildcard?:flag first?:flag internal?:flag reenter?:flag
        force?:flag push?:flag pop?:flag forget?:flag once?:flag resume?:flag cost?:number]],
    rule = "kind:promise condition?:code event?:text scope?:count note?:text",
    alarm = "source:count state:count at:int",
    variant = "name:text constants:override[] variables:override[] alarms:alarm[]",
    override = "index:count value:any",
    save = [[statewickSave:version chart:text name?:text status:status time:time carry?:fraction random:random
        active:id[] history:memory[] stacks:memory[] variables:saved[] queue:waiting[] timers:waiting[]
        spentTimers:waiting[] cooldowns?:countdown[] clocks?:state_time[] finishedTasks?:id[] paths?:any]],
    memory = "owner?:text states:id[] paused?:state_time[]",
    state_time = "state:text elapsed:time timers?:countdown[]",
    countdown = "transition:text left?:count",
    saved = "id?:text name:text type:type value?:any valueId?:text",
    timer = "transition:id source?:text sender?:agent left?:count",
    task_outcome = "task:id failed?:flag sender?:agent",
    message = "event:id eventId?:text params?:saved[] sender?:agent label?:text to?:agent left?:count",
}

local OBJECTS = {}
for name, description in pairs(DESCRIPTIONS) do
    local object = { shapes = {}, required = {} }
    for key, mark, shape in description:gmatch("(%w+)(%??):(%S+)") do
        object.shapes[key] = shape
        object.required[#object.required + 1] = mark == "" and key or nil
    end
    OBJECTS[name] = object
end

---@alias statewick.Check fun(value: any): any

---@type fun(wanted: string): statewick.Check
local function of_type(wanted)
    return function(value) return values.from_json(value, wanted) ~= nil end
end

---@type fun(least: number, most: number): statewick.Check
local function whole_between(least, most)
    return function(value) return values.whole(value, least, most) end
end

---@type fun(words: any[]): statewick.Check
local function one_of(words)
    return function(value) return lists.contains(words, value) end
end

---@type table<string, statewick.Check>
local SCALARS = {
    any = function() return true end,
    id = function(value) return type(value) == "string" and value ~= "" end,
    text = of_type("string"),
    agent = of_type("agent"),
    flag = of_type("bool"),
    number = of_type("float"),
    int = of_type("int"),
    fraction = function(value) return type(value) == "number" and math.abs(value) < 1 end,
    version = whole_between(1, formats.VERSION),
    count = whole_between(0, values.INT_MAX),
    time = whole_between(0, formats.END_OF_TIME),
    random = whole_between(1, values.INT_MAX - 1),
    type = one_of(values.TYPES),
    input = one_of({ true, "start" }),
    pacing = one_of({ "immediate", "stepped" }),
    kind = one_of({ "ordinary", "parallel", "final", "history", "deep-history", "choice" }),
    outcome = one_of({ "success", "failure" }),
    promise = one_of({ "always", "never", "possible", "alwaysPossible", "handled" }),
    status = one_of({ "not started", "running", "success", "failure" }),
}

---@param value any
---@param shape string
---@param where string
local function check(value, shape, where)
    local item_shape = shape:match("^(.*)%[%]$")
    local fits = item_shape and json.is_list or SCALARS[shape] or json.is_object
    if not fits(value) then
        errors.fail("%s has a value that it cannot have", where)
    elseif item_shape then
        for position, item in ipairs(value) do
            check(item, item_shape, ("%s[%d]"):format(where, position - 1))
        end
    elseif shape == "waiting" then
        check(value, value.transition ~= nil and "timer" or value.task ~= nil and "task_outcome" or "message", where)
    elseif OBJECTS[shape] then
        for _, key in ipairs(OBJECTS[shape].required) do
            if value[key] == nil then
                errors.fail("%s has no '%s'", where, key)
            end
        end
        for key, member in pairs(value) do
            local member_shape = OBJECTS[shape].shapes[key]
            if not member_shape then
                errors.fail("the key %s of %s is unknown", errors.quote(key), where)
            end
            check(member, member_shape, where .. "." .. key)
        end
    end
end

---@param format "export"|"save"
---@param finding? string Nothing happens without one.
function formats.refuse(format, finding)
    if finding then
        errors.fail("the %s is damaged: %s; %s", format, finding, REMEDIES[format])
    end
end

---@param text string
---@param format "export"|"save"
---@return any json It has the format's shape.
function formats.read(text, format)
    if type(text) ~= "string" then
        errors.fail("the %s was not given as a string; give the text of its file", format)
    end
    local root, finding = errors.attempt(json.decode, text)
    formats.refuse(format, finding)
    local version = json.is_object(root) and root[VERSION_KEYS[format]]
    if not version then
        errors.fail("this is not a Statewick %s, for it has no '%s'", format, VERSION_KEYS[format])
    elseif type(version) == "number" and version > formats.VERSION then
        errors.fail("this %s has format version %s, which is newer than this runtime's %d; update the runtime",
            format, json.encode(version), formats.VERSION)
    end
    formats.refuse(format, select(2, errors.attempt(check, root, format, format)))
    if not fits_its_checksum(root) then
        formats.refuse(format, "it was edited, for it no longer fits its checksum")
    end
    return root
end

return formats
