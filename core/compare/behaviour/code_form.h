#pragma once

#include "core/compare/behaviour/pairing.h"
#include "core/runtime/machine/program.h"

namespace statewick::inline comparing {

/// Writes the code and the declarations of one version so that equal texts mean equal behaviour. Partners
/// stand by their numbers, and constants, named guards and named actions by what they hold.
class CodeForm {
public:
    /// Gives each text a number, which keeps the forms short. Both versions share one.
    using Dictionary = std::unordered_map<std::string, int>;

    CodeForm(const Program& program, const Pairing& pairing, std::size_t version, Dictionary& dictionary)
        : m_program(program), m_definition(program.definition()), m_pairing(pairing), m_version(version),
          m_dictionary(dictionary) {}

    /// Empty code is the same as none.
    int of(const SharedCode& code);
    /// With its params.
    std::string ofEvent(int event) const;
    /// Stands for the leaves in a state, since it is active just when one of them is.
    int ofLeavesIn(StateIndex state);
    int numberOf(StateIndex state) const { return m_pairing.states.numbers[m_version][state]; }
    int intern(std::string text);

private:
    /// `prefixes` are those of the Translate whose text this is, if it is one.
    std::string ofNode(const Node& node, const std::span<const Node>* prefixes);
    std::string ofSubject(const Node& node, const std::span<const Node>* prefixes);
    std::string ofValue(const Value& value, const std::span<const Node>* prefixes = nullptr) const;
    std::string ofField(const Definition::Field& field) const;
    std::string ofVariable(int variable) const;
    std::string ofParam(int param) const;
    std::string ofHostFunction(int function) const;
    int numberOfParam(int event, int position) const;
    std::string allNames() const;

    const Program& m_program;
    const Definition& m_definition;
    const Pairing& m_pairing;
    std::size_t m_version;
    Dictionary& m_dictionary;
    std::unordered_map<const Code*, int> m_known;
    std::unordered_map<StateIndex, int> m_leaves;
};

} // namespace statewick::inline comparing
