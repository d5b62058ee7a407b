#include "core/chart/edits/declaration_merge.h"

#include "core/chart/edits/declaration_edits.h"
#include "core/chart/rewrite.h"
#include "core/expr/mentions.h"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace statewick::inline charts {
namespace {

CodeKind codeKindOf(DeclarationKind kind) {
    return kind == DeclarationKind::Guard ? CodeKind::Expression : CodeKind::Block;
}

class FragmentAdapter {
public:
    FragmentAdapter(const Chart& host, const ChartIndex& fragment)
        : m_host(host), m_states(fragment), m_fragment(fragment.chart()) {
        for (const DeclarationKind kind : declarationKinds) {
            for (const Declaration& declaration : host.declared(kind)) {
                m_hosted.try_emplace(keyOf(kind, declaration.name), kind, &declaration);
            }
        }
        Rewrite noteSends;
        noteSends.code = [this](const std::string& code, CodeKind kind) {
            for (const Mention& mention : findMentions(code, kind)) {
                if (mention.kind == Mention::Kind::Event && !mention.isText) {
                    m_sent.insert(mention.name);
                }
            }
            return code;
        };
        rewritten(m_fragment, noteSends);
    }

    AdaptedFragment adapt() {
        // A guard whose text is the same clashes too once something that it uses has been renamed.
        while (const std::optional<Slot> next = nextClash()) {
            rename(*next);
        }
        AdaptedFragment adapted{m_fragment};
        for (const DeclarationKind kind : declarationKinds) {
            for (std::size_t index = 0; index < m_fragment.declared(kind).size(); ++index) {
                const std::string& from = m_states.chart().declared(kind)[index].name;
                if (const std::string& to = m_fragment.declared(kind)[index].name; to != from) {
                    adapted.renamed.push_back({from, to});
                }
            }
            std::erase_if(adapted.fragment.editDeclared(kind), [&](const Declaration& declaration) {
                return m_hosted.contains(keyOf(kind, declaration.name));
            });
        }
        return adapted;
    }

private:
    /// Events have names of their own, and all other kinds share theirs.
    using Key = std::pair<bool, std::string>;
    using Slot = std::pair<DeclarationKind, std::size_t>;

    static Key keyOf(DeclarationKind kind, const std::string& name) {
        return {kind == DeclarationKind::Event, name};
    }

    /// Two spellings of one state are the same.
    Declaration comparable(DeclarationKind kind, const Declaration& declaration) const {
        Declaration meaning = meaningOf(declaration);
        meaning.name.clear();
        // These tell the game and an includer of it, and change nothing that its own code sees.
        meaning.input = InputKind::None;
        meaning.isLocal = false;
        // Only the verifier reads this.
        meaning.changes.clear();
        if (kind == DeclarationKind::Host) {
            // The game answers it, and takes its params by position.
            meaning.value.reset();
            for (Declaration& param : meaning.params) {
                param.name.clear();
            }
        }
        const auto fullPath = [this](const Mention& mention) {
            const StateIndex state =
                mention.kind == Mention::Kind::State ? m_states.resolve(mention.name) : noState;
            return state == noState ? mention.name : m_states.tree().path(state);
        };
        meaning.code = renameMentions(meaning.code, codeKindOf(kind), fullPath, m_elapsed);
        return meaning;
    }

    /// Whether the host means something else by `name`.
    bool clashes(DeclarationKind kind, const Declaration& declaration, const std::string& name) const {
        const auto hosted = m_hosted.find(keyOf(kind, name));
        if (hosted == m_hosted.end()) {
            return kind != DeclarationKind::Event && hidesBuiltInOf(m_host, name);
        }
        const Declaration own = comparable(kind, declaration);
        Declaration other = comparable(kind, *hosted->second.second);
        if (kind == DeclarationKind::Event && !m_sent.contains(declaration.name)) {
            // An event that carries more is still the event that the fragment waits for.
            std::erase_if(other.params, [&own](const Declaration& param) {
                return std::ranges::count(own.params, param) == 0;
            });
        }
        return hosted->second.first != kind || own != other;
    }

    /// What uses another that clashes comes after it, so that a second paste finds the names of the first.
    std::optional<Slot> nextClash() const {
        std::vector<Slot> slots;
        std::unordered_set<std::string> names;
        for (const DeclarationKind kind : declarationKinds) {
            const std::vector<Declaration>& declared = m_fragment.declared(kind);
            for (std::size_t index = 0; index < declared.size(); ++index) {
                if (clashes(kind, declared[index], declared[index].name)) {
                    slots.emplace_back(kind, index);
                    names.insert(declared[index].name);
                }
            }
        }
        const auto standsAlone = [&](const Slot& slot) {
            const std::string& code = m_fragment.declared(slot.first)[slot.second].code;
            return std::ranges::none_of(findMentions(code, codeKindOf(slot.first), m_elapsed),
                                        [&](const Mention& mention) { return names.contains(mention.name); });
        };
        const auto found = std::ranges::find_if(slots, standsAlone);
        return slots.empty() ? std::nullopt : std::optional(found == slots.end() ? slots.front() : *found);
    }

    void rename(const Slot& slot) {
        const auto [kind, index] = slot;
        const Declaration declaration = m_fragment.declared(kind)[index];
        std::string name = declaration.name;
        for (int number = 2; declaresName(m_fragment, kind, name) || clashes(kind, declaration, name);
             ++number) {
            name = m_states.chart().declared(kind)[index].name + std::to_string(number);
        }
        giveName(slot, name);
        // `on hit` takes `hit.fire` too, so that has to go along.
        for (std::size_t other = 0;
             kind == DeclarationKind::Event && other < m_fragment.declared(kind).size(); ++other) {
            if (const std::string& event = m_fragment.declared(kind)[other].name;
                event.starts_with(declaration.name + '.')) {
                giveName({kind, other}, name + event.substr(declaration.name.size()));
            }
        }
    }

    void giveName(const Slot& slot, const std::string& name) {
        const std::string old = std::exchange(m_fragment.editDeclared(slot.first)[slot.second].name, name);
        m_fragment = withUsesRenamed(m_fragment, slot.first, old, name);
        if (slot.first == DeclarationKind::Event && m_sent.contains(old)) {
            m_sent.insert(name);
        }
    }

    const Chart& m_host;
    /// Also the fragment as it came.
    const ChartIndex& m_states;
    Chart m_fragment;
    ElapsedTakes m_elapsed = whatElapsedTakes(m_fragment);
    /// The events that the fragment raises or sends.
    std::unordered_set<std::string> m_sent;
    std::map<Key, std::pair<DeclarationKind, const Declaration*>> m_hosted;
};

} // namespace

Declaration meaningOf(Declaration declaration) {
    declaration.id.clear();
    declaration.repeatedId.clear();
    declaration.note.clear();
    for (Declaration& param : declaration.params) {
        param.id.clear();
        param.note.clear();
    }
    return declaration;
}

Chart withDeclarationsOf(Chart chart, const Chart& other) {
    for (const DeclarationKind kind : declarationKinds) {
        for (const Declaration& declaration : other.declared(kind)) {
            if (!declaresName(chart, kind, declaration.name)) {
                chart.editDeclared(kind).push_back(declaration);
            }
        }
    }
    return chart;
}

AdaptedFragment adaptedTo(const Chart& host, const ChartIndex& fragment) {
    return FragmentAdapter(host, fragment).adapt();
}

} // namespace statewick::inline charts
