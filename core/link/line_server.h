#pragma once

#include "core/base/result.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

namespace statewick::inline linking {

/// Takes connections that carry lines of text, as plain TCP or as a WebSocket, on one port. It has no thread:
/// all happens inside poll().
class LineServer {
public:
    /// Numbers the connections from 1.
    using Peer = int;

    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void received(Peer peer, std::string_view line) = 0;
        /// `trouble` is a clause on what the peer did wrong, if anything.
        virtual void closed(Peer peer, const std::string& trouble) = 0;
    };

    /// With the port 0, the system picks one.
    static Result<std::unique_ptr<LineServer>> listen(std::uint16_t port, bool isOpenToNetwork,
                                                      Listener& listener);
    virtual ~LineServer() = default;

    virtual std::uint16_t port() const = 0;
    /// Waits that long at most for something to happen, and handles what has.
    virtual void poll(std::chrono::milliseconds wait) = 0;
    /// Until then a peer may send only one short line, and has only a few seconds for it.
    virtual void admit(Peer peer) = 0;
    virtual void send(Peer peer, std::string_view bytes) = 0;
    virtual bool hasUnsent(Peer peer) const = 0;
    /// Closes it once what was sent has gone out. The listener hears no more of it.
    virtual void dismiss(Peer peer) = 0;
};

/// Whether a browser's `Origin` is a page of this computer.
bool isLocalOrigin(std::string_view origin);

} // namespace statewick::inline linking
