#include "core/import/code/foreign_code.h"

#include <algorithm>

namespace statewick::importing {

ForeignCode ForeignCode::holding(Kind kind, std::string name, ForeignCode child) {
    ForeignCode code{kind, std::move(name)};
    code.children.push_back(std::move(child));
    return code;
}

ForeignCode ForeignCode::unreadable(std::string written, std::size_t offset, std::string reason) {
    return ForeignCode{Kind::Unreadable, std::move(reason)}.readFrom(std::move(written), offset);
}

ForeignCode ForeignCode::assignment(std::string variable, ForeignCode value) {
    ForeignCode code = holding(Kind::Assign, "=", {Kind::Name, std::move(variable)});
    code.children.push_back(std::move(value));
    return code;
}

ForeignCode ForeignCode::readFrom(std::string text, std::size_t at) && {
    written = std::move(text);
    offset = at;
    return std::move(*this);
}

void ForeignCode::append(ForeignCode statement) {
    if (!statement) {
        return;
    }
    if (kind != Kind::Block || !written.empty()) {
        *this = *this ? holding(Kind::Block, {}, std::move(*this)) : ForeignCode{Kind::Block};
    }
    children.push_back(std::move(statement));
}

void ForeignCode::require(ForeignCode other) {
    if (!*this) {
        *this = std::move(other);
        return;
    }
    if (kind != Kind::Binary || name != "&&" || !written.empty()) {
        *this = holding(Kind::Binary, "&&", std::move(*this));
    }
    children.push_back(std::move(other));
}

bool ForeignCode::saysTheSameAs(const ForeignCode& other) const {
    const auto same = [](const ForeignCode& left, const ForeignCode& right) {
        return left.saysTheSameAs(right);
    };
    return kind == other.kind && kind != Kind::Unreadable && name == other.name && literal == other.literal &&
           std::ranges::equal(children, other.children, same);
}

} // namespace statewick::importing
