-- What the runtime asks of LuaJIT. On any other Lua it does without.
local jit = rawget(_G, "jit")
-- A bundler that follows each `require` must not look for this one.
local has_table_new, table_new = pcall(require, "table.new")

local luajit = {}

---Each place that writes past the end of a list would be compiled twice.
---@param room integer
---@return any[]
function luajit.list_with_room(room)
    return has_table_new and table_new(room, 0) or {}
end

---A compiled loop may have only so many branches, and those for code that is gone would use them up.
function luajit.forget_compiled_code()
    if jit then
        jit.flush()
    end
end

---Keeps a function from being compiled. On x64, LuaJIT 2.1 of early 2022 may compile `pairs` into a crash when it is
---part of a long stretch of code, as all of a machine's step is.
---@param action function
function luajit.interpret(action)
    if jit then
        jit.off(action)
    end
end

local has_allowed = false

---By default LuaJIT keeps 512 KiB of compiled code, and starts afresh whenever that is full. Recording a crowd would
---fill it again and again. Only the first call counts, so that the game can set other limits afterwards.
function luajit.allow_more_code()
    if jit and jit.opt and not has_allowed then
        has_allowed = true
        jit.opt.start("maxmcode=16384", "maxtrace=8000", "maxside=1000")
    end
end

return luajit
