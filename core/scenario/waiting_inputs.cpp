#include "core/scenario/waiting_inputs.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/expr/lexer.h"
#include "core/scenario/input_text.h"
#include "core/scenario/log_row.h"

#include <algorithm>

namespace statewick::inline analysis {

std::string callbackName(std::string_view kind, std::string_view subject) {
    return "on " + std::string(kind) + (subject.empty() ? "" : ' ' + spellStateReference(subject));
}

bool WaitingInputs::awaitsAHook() const {
    return std::ranges::any_of(m_inputs, [](const Input& input) { return input.during.starts_with("on "); });
}

std::optional<std::string> WaitingInputs::add(Input input, const Program& program) {
    using Kind = Input::Kind;
    if (!input.during.starts_with("on ") && program.findHostFunction(input.during) < 0) {
        return phrase("{} is not a game call; name one", quote(input.during));
    }
    const bool isAllowed = (input.kind >= Kind::Send && input.kind <= Kind::Stub) || input.endsATask() ||
                           (input.kind == Kind::Veto && input.during.starts_with(callbackName("leave")));
    if (!isAllowed) {
        return phrase("inside a call the game can only send, set, stub, step, wait, finish or fail");
    }
    m_inputs.push_back(std::move(input));
    return std::nullopt;
}

std::vector<Input> WaitingInputs::takeFor(std::string_view call) {
    std::vector<Input> due;
    for (auto input = m_inputs.begin(); input != m_inputs.end();) {
        if (input->during == call && input->callsBefore-- <= 0) {
            due.push_back(std::move(*input));
            input = m_inputs.erase(input);
        } else {
            ++input;
        }
    }
    return due;
}

std::string describeActOfGame(const Input& input, const Program& program) {
    switch (input.kind) {
    case Input::Kind::Send:
        return phrase("the game sends {}", writtenEvent(input, program));
    case Input::Kind::Set:
        return phrase("the game sets {}", writtenSetting(input, program));
    case Input::Kind::Stub:
        return phrase("the game now answers {}", writtenStub(input, program));
    case Input::Kind::Step:
        return phrase("the game asks for a step");
    case Input::Kind::Wait:
        return phrase("the game asks for {} more", formatTime(input.amount));
    case Input::Kind::Finish:
        return phrase("the game finishes {}", writtenOrdinal(input.name, input.amount));
    default:
        return phrase("the game fails {}", writtenOrdinal(input.name, input.amount));
    }
}

} // namespace statewick::inline analysis
