#pragma once

#include "core/base/json.h"
#include "core/base/result.h"

// What both ends of the link agree on. The manual's page on the protocol has the messages.
namespace statewick::link_protocol {

inline constexpr int version = 1;
inline constexpr std::uint16_t usualPort = 7945;
inline constexpr std::size_t longestMessage = std::size_t{16} << 20;
/// An end that has more than this waiting to go out gives the other up.
inline constexpr std::size_t mostUnsent = 2 * longestMessage;

/// An object with a `type`; or else nothing.
std::optional<Json> parseMessage(std::string_view line);
/// A member of a message. One that is absent reads as null.
const Json& member(const Json& message, std::string_view key);

/// Cuts a stream of bytes into lines.
class LineBuffer {
public:
    void append(std::string_view bytes) { m_bytes += bytes; }
    /// Without its end.
    std::optional<std::string> takeLine();
    /// The bytes that wait. After takeLine() has given nothing, they are a part of one line.
    std::size_t size() const { return m_bytes.size() - m_taken; }

private:
    std::string m_bytes;
    std::size_t m_taken = 0;
    /// No line ends between `m_taken` and here.
    std::size_t m_searched = 0;
};

} // namespace statewick::link_protocol
