#include "core/link/game_hub.h"

#include "core/base/phrase.h"

#include <random>

namespace statewick::inline linking {

Result<std::unique_ptr<GameHub>> GameHub::listen(const Options& options, Listener& listener) {
    if (options.isOpenToNetwork && options.token.empty()) {
        return Error{phrase("listening to other computers needs a token; give one")};
    }
    std::unique_ptr<GameHub> hub(new GameHub(options.token, listener));
    Result<std::unique_ptr<LineServer>> server =
        LineServer::listen(options.port, options.isOpenToNetwork, *hub);
    if (!server) {
        return server.error();
    }
    hub->m_server = std::move(*server);
    return hub;
}

void GameHub::poll(std::chrono::milliseconds wait) {
    // A listener may open a dialog, whose event loop leads back here.
    if (std::exchange(m_isPolling, true)) {
        return;
    }
    if (const auto now = std::chrono::steady_clock::now(); now - m_pingedAt >= std::chrono::seconds(1)) {
        m_pingedAt = now;
        for (auto& [peer, game] : m_games) {
            if (game.isGreeted() && !m_server->hasUnsent(peer)) {
                game.ping();
            }
        }
    }
    m_server->poll(wait);
    m_isPolling = false;
}

std::vector<LinkedGame*> GameHub::games() {
    std::vector<LinkedGame*> greeted;
    for (auto& [peer, game] : m_games) {
        if (game.isGreeted()) {
            greeted.push_back(&game);
        }
    }
    return greeted;
}

LinkedGame& GameHub::gameOf(LineServer::Peer peer) {
    const auto send = [this, peer](std::string_view bytes) { m_server->send(peer, bytes); };
    return m_games.try_emplace(peer, m_token, m_listener, send).first->second;
}

void GameHub::received(LineServer::Peer peer, std::string_view line) {
    if (const std::optional<std::string> complaint = gameOf(peer).take(line)) {
        m_server->dismiss(peer);
        closed(peer, *complaint);
    } else {
        m_server->admit(peer);
    }
}

void GameHub::closed(LineServer::Peer peer, const std::string& trouble) {
    gameOf(peer);
    auto gone = m_games.extract(peer);
    if (gone.mapped().isGreeted() || !trouble.empty()) {
        m_listener.left(gone.mapped(), trouble);
    }
}

std::string makeToken() {
    constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz23456789";
    std::random_device source;
    std::uniform_int_distribution<std::size_t> pick(0, letters.size() - 1);
    std::string token;
    for (int place = 1; place < 24; ++place) {
        token += place % 6 == 0 ? '-' : letters[pick(source)];
    }
    return token;
}

} // namespace statewick::inline linking
