-- Whatever the game does from inside a quiet frame, it sees what it would if the scheduler played that frame.
-- It prints only what is wrong.
local function fresh_runtime()
    for name in pairs(package.loaded) do
        if name:find("^statewick") then
            package.loaded[name] = nil
        end
    end
    return require("statewick")
end

local export = assert(io.open("enemy.json", "rb")):read("*a")
local usual = fresh_runtime()
local never_quiet = fresh_runtime()
require("statewick.lists").clear(require("statewick.quiet").LENGTHS)
local loaders = { load = rawget(_G, "load"), loadstring = rawget(_G, "loadstring") }
rawset(_G, "load", nil)
rawset(_G, "loadstring", nil)
local sandboxed = fresh_runtime()
rawset(_G, "load", loaders.load)
rawset(_G, "loadstring", loaders.loadstring)

local MISCHIEF = {
    throw = function() error("a loose stone", 0) end,
    answer_wrongly = function() return "far" end,
    send = function(machine) machine:send("hit", { damage = 4 }) end,
    send_wrongly = function(machine) machine:send("hti") end,
    set = function(machine) machine:set("hp", 0) end,
    advance = function(machine) machine:advance(500) end,
    seed = function(machine) machine:seed(7) end,
    reset = function(machine) machine:reset() end,
    record = function(machine) machine:record(40) end,
    stop_recording = function(machine) machine:record(0) end,
    read_recording = function(machine, note) note(machine:recording()) end,
    subscribe = function(machine, note) machine:subscribe(function() note("rest") end) end,
}

local function story(statewick, culprit, mischief, limit)
    local lines, host, away, is_due, machine = {}, {}, 230, false, nil
    local function note(line) lines[#lines + 1] = tostring(line) end
    for _, name in ipairs({ "distance", "wander", "approach", "retreat", "strike", "anim", "despawn" }) do
        host[name] = function(_, given)
            note(name .. " " .. tostring(given) .. " at " .. machine:time())
            away = math.max(10, away - ((name == "wander" or name == "approach") and 1.5 or 0))
            if is_due and name == culprit then
                is_due = false
                return mischief(machine, note) or away
            end
            return away
        end
    end
    machine = assert(statewick.machine(assert(statewick.load(export)), host))
    machine:on_fault(note)
    machine:on_warning(note)
    machine:record(limit)
    machine:start()
    for frame = 1, 200 do
        is_due = frame % 27 == 0
        local _, raised = pcall(machine.advance, machine, 15 + frame % 3)
        note(raised and raised:match("[^\n]*"))
        note(frame % 50 == 0 and machine:recording() .. machine:save())
    end
    return table.concat(lines, "\n")
end

for name, mischief in pairs(MISCHIEF) do
    for _, culprit in ipairs({ "wander", "approach", "distance" }) do
        for _, limit in ipairs({ 0, 100 }) do
            local expected = story(never_quiet, culprit, mischief, limit)
            if story(usual, culprit, mischief, limit) ~= expected
                or story(sandboxed, culprit, mischief, limit) ~= expected then
                print(("%s in %s differs, with a limit of %d"):format(name, culprit, limit))
            end
        end
    end
end

-- LuaJIT's compiler allocates too.
local jit = rawget(_G, "jit")
if jit then
    jit.off()
    jit.flush()
end

local function nothing() end

for _, limit in ipairs({ 0, 200 }) do
    local away, hit = 0, { damage = 2 }
    local function close_in() away = math.max(10, away - 1.5) end
    local machine = assert(usual.machine(assert(usual.load(export)), {
        distance = function() return away end, wander = close_in, approach = close_in,
        retreat = nothing, strike = nothing, anim = nothing, despawn = nothing,
    }))
    local function live()
        away = 230
        machine:reset()
        machine:start()
        for frame = 1, 1000 do
            machine:advance(16)
            if frame % 97 == 0 then
                machine:send("hit", hit)
            end
        end
        assert(machine:status() == "success")
    end
    machine:record(limit)
    collectgarbage("stop")
    for _ = 1, 5 do
        live()
    end
    local kilobytes = collectgarbage("count")
    live()
    local bytes = (collectgarbage("count") - kilobytes) * 1024
    if bytes > 0 then
        print(("a life leaves %.0f bytes, with a limit of %d"):format(bytes, limit))
    end
end
