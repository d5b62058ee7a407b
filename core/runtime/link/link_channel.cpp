#include "core/runtime/link/link_channel.h"

#include "core/base/phrase.h"

#include <algorithm>
#include <cstdio>
#include <utility>

namespace statewick {

LinkChannel::LinkChannel(std::unique_ptr<LinkTransport> transport, const Json& hello,
                         std::function<void()> onLost)
    : m_transport(std::move(transport)), m_hello(toText(hello) + '\n'), m_onLost(std::move(onLost)) {}

void LinkChannel::sendLine(std::string_view line) {
    if (m_isWelcome) {
        m_unsent.append(line) += '\n';
    }
}

bool LinkChannel::flush() {
    if (!m_unsent.empty()) {
        m_unsent.erase(0, m_transport->write(m_unsent));
    }
    return m_unsent.empty();
}

void LinkChannel::receive(const std::function<void(const Json&)>& obey) {
    // The editor speaks every second. The game's own stall is not its silence.
    constexpr std::chrono::seconds longestSilence(5);
    constexpr Clock::duration longestGap = std::chrono::seconds(1);
    const Clock::time_point before = std::exchange(m_polledAt, Clock::now());
    m_silence += (std::min)(m_polledAt - before, longestGap);
    if (!m_isOpen) {
        if (m_silence >= redialDelay) {
            m_silence = {};
            m_isOpen = true;
            m_transport->open();
            m_unsent = m_hello;
        }
        return;
    }
    const std::optional<std::string> bytes = m_transport->read();
    if (!bytes) {
        return close();
    }
    m_silence = bytes->empty() ? m_silence : Clock::duration();
    m_received.append(*bytes);
    while (const std::optional<std::string> line = m_received.takeLine()) {
        take(*line, obey);
    }
    if (m_received.size() > link_protocol::longestMessage) {
        giveUp(phrase("the editor sent a message of more than 16 MiB"));
    } else if (m_silence > longestSilence || m_unsent.size() > link_protocol::mostUnsent) {
        giveUp(m_isWelcome ? phrase("the editor does not answer, so the game goes on without it") : "");
    }
}

void LinkChannel::take(const std::string& line, const std::function<void(const Json&)>& obey) {
    const std::optional<Json> message = link_protocol::parseMessage(line);
    if (!message) {
        return giveUp(phrase("the editor sent what is no message"));
    }
    const std::string& type = link_protocol::member(*message, "type").text();
    if (type == "refused") {
        giveUp(phrase("the editor refused the game: {}", link_protocol::member(*message, "message").text()));
    } else if (type == "welcome") {
        m_isWelcome = true;
        m_lastComplaint.clear();
    } else if (m_isWelcome) {
        obey(*message);
    }
}

void LinkChannel::giveUp(const std::string& complaint) {
    if (!complaint.empty() && std::exchange(m_lastComplaint, complaint) != complaint) {
        std::fprintf(stderr, "Statewick's link: %s\n", complaint.c_str());
    }
    close();
}

void LinkChannel::close() {
    if (std::exchange(m_isOpen, false)) {
        m_transport->close();
    }
    m_unsent = {};
    m_received = {};
    m_silence = {};
    if (std::exchange(m_isWelcome, false)) {
        m_onLost();
    }
}

} // namespace statewick
