local quote = require("statewick.errors").quote

---The rest waits for the next frame.
local LONGEST_READ = 1024 * 1024

---The link's transport over LuaSocket's TCP.
---@class statewick.SocketTransport: statewick.Transport
---@field library any
---@field address? string Nil if the host is unknown.
---@field port integer
---@field socket any Nil while it is closed, or once it has failed.
---@field is_dialling boolean
local SocketTransport = {}
SocketTransport.__index = SocketTransport

---Looking up a name waits, so it is done only once.
---@type fun(library: any, host: string): string?
local function address_of(library, host)
    local address = (host:find("^[%d.]+$") or host:find(":")) and host or library.dns.toip(host)
    if not address then
        print(("Statewick's link: the host %s is unknown; give its address"):format(quote(host)))
    end
    return address
end

---@param host string
---@param port integer
---@return statewick.SocketTransport
function SocketTransport.new(host, port)
    -- A bundler that follows each `require` must not ask a game with no link for LuaSocket.
    local is_there, library = pcall(require, "socket")
    if not is_there then
        error("Statewick's link needs LuaSocket, or a transport of your own: " .. tostring(library), 0)
    end
    return setmetatable({
        library = library, address = address_of(library, host), port = port, is_dialling = false,
    }, SocketTransport)
end

function SocketTransport:open()
    self.socket, self.is_dialling = self.address and self.library.tcp(), true
    if self.socket then
        self.socket:settimeout(0)
        local _, trouble = self.socket:connect(self.address, self.port)
        if trouble and trouble ~= "timeout" then
            self:close()
        end
    end
end

---Some systems take a read or a write for an error until the dialling is over.
---@return boolean
function SocketTransport:is_ready()
    if self.socket and self.is_dialling then
        -- `select` refuses a descriptor with a high number, which can then only be tried.
        local succeeded, _, writable = pcall(self.library.select, nil, { self.socket }, 0)
        if not succeeded or #writable > 0 then
            self.is_dialling = false
            self.socket:setoption("tcp-nodelay", true)
        end
    end
    return self.socket ~= nil and not self.is_dialling
end

---@return string?
function SocketTransport:read()
    if not self:is_ready() then
        return self.socket and ""
    end
    local whole, trouble, part = self.socket:receive(LONGEST_READ)
    if trouble and trouble ~= "timeout" then
        self:close()
    end
    return whole or part
end

---@param data string
---@return integer
function SocketTransport:write(data)
    if not self:is_ready() then
        return 0
    end
    -- After a failure the editor's last words may still be read, so it is `read` that closes.
    local all, _, some = self.socket:send(data)
    return math.floor(all or some or 0)
end

function SocketTransport:close()
    if self.socket then
        self.socket:close()
        self.socket = nil
    end
end

return SocketTransport
