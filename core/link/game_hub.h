#pragma once

#include "core/link/line_server.h"
#include "core/link/linked_game.h"
#include "core/runtime/link/link_protocol.h"

namespace statewick::inline linking {

/// Listens for games, and holds those that have linked.
class GameHub : private LineServer::Listener {
public:
    struct Options {
        std::uint16_t port = link_protocol::usualPort;
        /// Otherwise only this computer can dial it. It needs a token.
        bool isOpenToNetwork = false;
        std::string token = {};

        bool operator==(const Options&) const = default;
    };

    class Listener : public LinkedGame::Listener {
    public:
        /// The game is about to be destroyed; it may never have been greeted. `trouble` is a clause, or
        /// empty.
        virtual void left(LinkedGame& /*game*/, const std::string& /*trouble*/) {}
    };

    static Result<std::unique_ptr<GameHub>> listen(const Options& options, Listener& listener);

    std::uint16_t port() const { return m_server->port(); }
    /// Call it often: a game that hears nothing for five seconds goes on alone.
    void poll(std::chrono::milliseconds wait = {});
    /// Those that were greeted, oldest first.
    std::vector<LinkedGame*> games();

private:
    GameHub(std::string token, Listener& listener) : m_token(std::move(token)), m_listener(listener) {}

    LinkedGame& gameOf(LineServer::Peer peer);
    void received(LineServer::Peer peer, std::string_view line) override;
    void closed(LineServer::Peer peer, const std::string& trouble) override;

    std::string m_token;
    Listener& m_listener;
    std::map<LineServer::Peer, LinkedGame> m_games;
    std::unique_ptr<LineServer> m_server;
    std::chrono::steady_clock::time_point m_pingedAt;
    bool m_isPolling = false;
};

/// 20 random letters and digits, in groups that are easy to copy by hand.
std::string makeToken();

} // namespace statewick::inline linking
