#include "core/link/line_server.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/runtime/link/link_protocol.h"

#include <algorithm>
#include <map>
#include <utility>

// It must come after <utility>, which Boost 1.74 forgets to include.
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace statewick::inline linking {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using Tcp = asio::ip::tcp;
using Failure = boost::system::error_code;

constexpr std::size_t mostPeers = 64;
constexpr std::size_t longestGreeting = 4096;
constexpr std::size_t chunkBytes = 65536;
/// For a greeting to come in, and for a farewell to go out.
constexpr std::chrono::seconds patience(5);

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(Tcp::socket socket, LineServer::Peer peer, LineServer::Listener& listener)
        : m_stream(std::move(socket)), m_peer(peer), m_listener(listener) {}

    /// The first byte tells a browser from a program.
    void begin() {
        Failure ignored;
        m_stream.next_layer().set_option(Tcp::no_delay(true), ignored);
        m_stream.next_layer().async_receive(
            asio::buffer(&m_firstByte, 1), Tcp::socket::message_peek,
            [self = shared_from_this()](Failure failure, std::size_t) {
                failure ? self->end({}) : self->m_firstByte == 'G' ? self->readRequest() : self->read();
            });
    }

    void admit() { m_deadline.reset(); }
    bool hasUnsent() const { return !m_writing.empty(); }
    bool isOver() const { return m_isOver; }

    void send(std::string_view bytes) {
        m_unsent += bytes;
        if (m_writing.empty()) {
            write();
        }
    }

    void dismiss() {
        m_isHeard = false;
        m_deadline = std::chrono::steady_clock::now() + patience;
    }

    void endIfOverdue() {
        if (m_unsent.size() > link_protocol::mostUnsent) {
            end(phrase("it does not take what is sent to it"));
        } else if (m_deadline && std::chrono::steady_clock::now() > *m_deadline) {
            end({});
        }
    }

private:
    void readRequest() {
        beast::http::async_read(m_stream.next_layer(), m_buffer, m_request,
                                [self = shared_from_this()](Failure failure, std::size_t) {
                                    failure ? self->end({}) : self->answerRequest();
                                });
    }

    void answerRequest() {
        // Any page that the user visits can dial a port of their computer.
        const std::string origin(m_request[beast::http::field::origin]);
        if (!origin.empty() && !isLocalOrigin(origin)) {
            return end(
                phrase("it is a web page from {}, and only pages from localhost may link", quote(origin)));
        }
        m_isWebSocket = true;
        m_buffer.clear();
        // Lines have their own limit.
        m_stream.read_message_max(0);
        m_stream.async_accept(m_request, [self = shared_from_this()](Failure failure) {
            failure ? self->end({}) : self->read();
        });
    }

    void read() {
        auto done = [self = shared_from_this()](Failure failure, std::size_t count) {
            if (!failure) {
                self->take({static_cast<const char*>(self->m_chunk.data()), count});
            } else {
                self->end(self->m_lines.size() > 0 ? phrase("its last message was cut short") : "");
            }
        };
        m_isWebSocket ? m_stream.async_read_some(asio::buffer(m_chunk), std::move(done))
                      : m_stream.next_layer().async_read_some(asio::buffer(m_chunk), std::move(done));
    }

    /// One that is dismissed is still read, since closing on unread bytes could cost it the farewell.
    void take(std::string_view bytes) {
        m_lines.append(m_isHeard ? bytes : "");
        while (const std::optional<std::string> line = m_isHeard ? m_lines.takeLine() : std::nullopt) {
            m_listener.received(m_peer, *line);
        }
        if (m_isHeard && m_lines.size() > (m_deadline ? longestGreeting : link_protocol::longestMessage)) {
            return end(m_deadline ? phrase("it is not a game")
                                  : phrase("it sent a message of more than 16 MiB"));
        }
        read();
    }

    void write() {
        m_writing = std::exchange(m_unsent, {});
        if (m_writing.empty()) {
            return;
        }
        // A failure shows in reading too.
        auto done = [self = shared_from_this()](Failure failure, std::size_t) {
            failure ? void() : self->write();
        };
        m_isWebSocket ? m_stream.async_write(asio::buffer(m_writing), std::move(done))
                      : asio::async_write(m_stream.next_layer(), asio::buffer(m_writing), std::move(done));
    }

    void end(const std::string& trouble) {
        Failure ignored;
        m_stream.next_layer().close(ignored);
        m_isOver = true;
        if (std::exchange(m_isHeard, false)) {
            m_listener.closed(m_peer, trouble);
        }
    }

    beast::websocket::stream<Tcp::socket, false> m_stream;
    LineServer::Peer m_peer;
    LineServer::Listener& m_listener;
    char m_firstByte = 0;
    bool m_isWebSocket = false;
    bool m_isHeard = true;
    bool m_isOver = false;
    std::optional<std::chrono::steady_clock::time_point> m_deadline =
        std::chrono::steady_clock::now() + patience;
    beast::flat_buffer m_buffer;
    beast::http::request<beast::http::empty_body> m_request;
    std::string m_chunk = std::string(chunkBytes, '\0');
    link_protocol::LineBuffer m_lines;
    std::string m_unsent;
    std::string m_writing;
};

class AsioServer final : public LineServer {
public:
    explicit AsioServer(Listener& listener) : m_listener(listener) {}

    Failure open(const Tcp::endpoint& endpoint) {
        Failure failure;
        m_acceptor.open(endpoint.protocol(), failure);
#ifndef _WIN32
        // Else the port stays taken for a minute after the editor closes. On Windows this would let two share
        // it.
        m_acceptor.set_option(Tcp::acceptor::reuse_address(true), failure);
#endif
        if (!m_acceptor.bind(endpoint, failure) &&
            !m_acceptor.listen(Tcp::acceptor::max_listen_connections, failure)) {
            accept();
        }
        return failure;
    }

    std::uint16_t port() const override {
        return m_acceptor.local_endpoint().port();
    }

    void poll(std::chrono::milliseconds wait) override {
        // A game that never stops talking must not hold up the window.
        constexpr std::chrono::milliseconds longestWork(12);
        if (wait.count() > 0) {
            m_io.run_one_for(wait);
        }
        const auto end = std::chrono::steady_clock::now() + longestWork;
        while (m_io.poll_one() > 0 && std::chrono::steady_clock::now() < end) {
        }
        for (const auto& [peer, connection] : m_connections) {
            connection->endIfOverdue();
        }
        std::erase_if(m_connections, [](const auto& entry) { return entry.second->isOver(); });
    }

    void admit(Peer peer) override {
        with(peer, &Connection::admit);
    }
    void dismiss(Peer peer) override {
        with(peer, &Connection::dismiss);
    }
    void send(Peer peer, std::string_view bytes) override {
        with(peer, [bytes](Connection& connection) { connection.send(bytes); });
    }
    bool hasUnsent(Peer peer) const override {
        return m_connections.contains(peer) && m_connections.at(peer)->hasUnsent();
    }

private:
    template <class Act>
    void with(Peer peer, Act act) {
        if (const auto found = m_connections.find(peer); found != m_connections.end()) {
            std::invoke(act, *found->second);
        }
    }

    void accept() {
        m_acceptor.async_accept([this](Failure failure, Tcp::socket socket) {
            if (!failure && m_connections.size() < mostPeers) {
                ++m_lastPeer;
                (m_connections[m_lastPeer] =
                     std::make_shared<Connection>(std::move(socket), m_lastPeer, m_listener))
                    ->begin();
            }
            accept();
        });
    }

    Listener& m_listener;
    asio::io_context m_io{1};
    Tcp::acceptor m_acceptor{m_io};
    std::map<Peer, std::shared_ptr<Connection>> m_connections;
    Peer m_lastPeer = 0;
};

} // namespace

Result<std::unique_ptr<LineServer>> LineServer::listen(std::uint16_t port, bool isOpenToNetwork,
                                                       Listener& listener) {
    auto server = std::make_unique<AsioServer>(listener);
    const Failure failure = server->open(
        {isOpenToNetwork ? asio::ip::address_v4::any() : asio::ip::address_v4::loopback(), port});
    if (failure == asio::error::address_in_use) {
        return Error{phrase(
            "port {} is in use, perhaps by another Statewick; close that, or choose another port", port)};
    }
    if (failure) {
        return Error{phrase("port {} cannot be opened: {}; choose another", port, failure.message())};
    }
    return std::unique_ptr<LineServer>(std::move(server));
}

bool isLocalOrigin(std::string_view origin) {
    const auto skip = [&origin](std::string_view part) {
        const bool isThere = origin.starts_with(part);
        origin.remove_prefix(isThere ? part.size() : 0);
        return isThere;
    };
    return (skip("http://") || skip("https://")) &&
           (skip("localhost") || skip("127.0.0.1") || skip("[::1]")) &&
           (origin.empty() ||
            (skip(":") && origin.find_first_not_of("0123456789") == std::string_view::npos));
}

} // namespace statewick::inline linking
