#pragma once

#include "core/runtime/link/link.h"

// It is all in this header, so that a game which does not include it needs no sockets.
#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cstdio>

namespace statewick {

class TcpTransport final : public LinkTransport {
public:
    TcpTransport(const std::string& host, std::uint16_t port) {
#ifdef _WIN32
        WSADATA ignored;
        WSAStartup(MAKEWORD(2, 2), &ignored);
#endif
        m_address.sin_family = AF_INET;
        m_address.sin_port = htons(port);
        m_hasAddress =
            inet_pton(AF_INET, host == "localhost" ? "127.0.0.1" : host.c_str(), &m_address.sin_addr) == 1;
        if (!m_hasAddress) {
            std::fprintf(stderr, "Statewick's link: '%s' is no address; give one such as 192.168.0.7\n",
                         host.c_str());
        }
    }
    TcpTransport(const TcpTransport&) = delete;
    TcpTransport& operator=(const TcpTransport&) = delete;
    ~TcpTransport() override {
        close();
    }

    void open() override {
        m_socket = m_hasAddress ? socket(AF_INET, SOCK_STREAM, 0) : noSocket;
        if (m_socket == noSocket) {
            return;
        }
        const int yes = 1;
        setsockopt(m_socket, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&yes), sizeof yes);
#ifdef SO_NOSIGPIPE
        setsockopt(m_socket, SOL_SOCKET, SO_NOSIGPIPE, &yes, sizeof yes);
#endif
#ifdef _WIN32
        u_long neverWaits = 1;
        ioctlsocket(m_socket, FIONBIO, &neverWaits);
#else
        fcntl(m_socket, F_SETFL, O_NONBLOCK);
        fcntl(m_socket, F_SETFD, FD_CLOEXEC);
#endif
        // How it went shows when the socket is read.
        static_cast<void>(connect(m_socket, reinterpret_cast<const sockaddr*>(&m_address), sizeof m_address));
    }

    std::optional<std::string> read() override {
        // More waits for the next frame.
        constexpr std::size_t mostAtOnce = std::size_t{4} << 20;
        std::string bytes;
        while (m_socket != noSocket && bytes.size() < mostAtOnce && isReadyFor(POLLIN)) {
            char chunk[16384];
            const auto count = recv(m_socket, chunk, sizeof chunk, 0);
            count > 0 ? void(bytes.append(chunk, static_cast<std::size_t>(count))) : close();
        }
        return m_socket == noSocket && bytes.empty() ? std::nullopt : std::optional(std::move(bytes));
    }

    std::size_t write(std::string_view bytes) override {
#ifdef MSG_NOSIGNAL
        constexpr int flags = MSG_NOSIGNAL;
#else
        constexpr int flags = 0;
#endif
        const int size = static_cast<int>((std::min)(bytes.size(), link_protocol::longestMessage));
        const auto count = m_socket == noSocket ? 0 : ::send(m_socket, bytes.data(), size, flags);
        return count > 0 ? static_cast<std::size_t>(count) : 0;
    }

    void close() override {
        if (const Socket open = std::exchange(m_socket, noSocket); open != noSocket) {
#ifdef _WIN32
            closesocket(open);
#else
            ::close(open);
#endif
        }
    }

private:
#ifdef _WIN32
    using Socket = SOCKET;
    static constexpr Socket noSocket = INVALID_SOCKET;
#else
    using Socket = int;
    static constexpr Socket noSocket = -1;
#endif

    /// An error or a hang-up counts too.
    bool isReadyFor(short events) const {
        pollfd asked{m_socket, events, 0};
#ifdef _WIN32
        return WSAPoll(&asked, 1, 0) > 0;
#else
        return ::poll(&asked, 1, 0) > 0;
#endif
    }

    sockaddr_in m_address{};
    bool m_hasAddress = false;
    Socket m_socket = noSocket;
};

/// Turns the link on. It keeps dialling until the editor is there.
class TcpLink : public EditorLink {
public:
    explicit TcpLink(const LinkOptions& options = {})
        : EditorLink(std::make_unique<TcpTransport>(options.host, options.port), options) {}
};

} // namespace statewick
