#include "core/scenario/waiting_inputs.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/scenario/input_text.h"

namespace statewick::inline analysis {

std::optional<std::string> WaitingInputs::add(Input input, const Program& program) {
    using Kind = Input::Kind;
    if (const int function = program.findHostFunction(input.during);
        function < 0 || program.definition().host[function].result) {
        return phrase("{} is not a host command; name one", quote(input.during));
    }
    if (input.kind != Kind::Send && input.kind != Kind::Set && input.kind != Kind::Stub &&
        !input.endsATask()) {
        return phrase("inside a call the game can only send, set, stub, finish or fail");
    }
    if (input.endsATask()) {
        // Its line is written before the call, when nobody knows which place a state's task will have.
        input.value = {};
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
    case Input::Kind::Finish:
        return phrase("the game finishes {}", writtenOrdinal(input.name, input.amount));
    default:
        return phrase("the game fails {}", writtenOrdinal(input.name, input.amount));
    }
}

} // namespace statewick::inline analysis
