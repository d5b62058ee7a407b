#pragma once

#include "core/runtime/link/link_protocol.h"

#include <chrono>
#include <functional>
#include <memory>

namespace statewick {

/// Carries bytes to the editor and back. None of its functions may wait.
class LinkTransport {
public:
    virtual ~LinkTransport() = default;

    /// Begins to dial.
    virtual void open() = 0;
    /// What has come since the last call, which may be ""; or nothing once the connection has failed or
    /// closed.
    virtual std::optional<std::string> read() = 0;
    /// Returns how many bytes it took, which is 0 while it dials or is full.
    virtual std::size_t write(std::string_view bytes) = 0;
    virtual void close() = 0;
};

/// Carries lines of JSON to the editor and back. It dials again whenever the editor is gone, and never waits.
class LinkChannel {
public:
    LinkChannel(std::unique_ptr<LinkTransport> transport, const Json& hello, std::function<void()> onLost);

    bool isWelcome() const { return m_isWelcome; }
    /// A message is dropped unless the editor is there.
    void send(const Json& message) { sendLine(toText(message)); }
    void sendLine(std::string_view line);
    /// Returns whether all has gone out.
    bool flush();
    void receive(const std::function<void(const Json&)>& obey);
    void close();

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds redialDelay{1};

    void take(const std::string& line, const std::function<void(const Json&)>& obey);
    /// The complaint is printed once, however often the link is dialled again.
    void giveUp(const std::string& complaint);

    std::unique_ptr<LinkTransport> m_transport;
    std::string m_hello;
    std::function<void()> m_onLost;
    bool m_isOpen = false;
    bool m_isWelcome = false;
    std::string m_unsent;
    link_protocol::LineBuffer m_received;
    Clock::time_point m_polledAt = Clock::now();
    /// Since the editor last spoke; or while closed, since it was lost.
    Clock::duration m_silence = redialDelay;
    std::string m_lastComplaint;
};

} // namespace statewick
