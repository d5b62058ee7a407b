#include "core/verify/hunt/shortening.h"

namespace statewick::search {
namespace {

class Shortener {
public:
    Shortener(std::vector<Action> actions, const Machine& origin, TrialGame& game,
              const std::function<bool(TrialGame&)>& isSighted, Budget& budget)
        : m_best(std::move(actions)), m_origin(origin), m_game(game), m_isSighted(isSighted),
          m_budget(budget), m_lastWork(game.work + 400'000) {}

    std::vector<Action> run() {
        dropIdleCalls();
        dropCircles();
        for (std::size_t before = 0; std::exchange(before, m_best.size()) != m_best.size();) {
            dropRuns();
            for (std::size_t index = 0; index < m_best.size(); ++index) {
                simplify(index);
            }
        }
        return std::move(m_best);
    }

private:
    /// Takes the candidate, up to the first sighting, if it has one.
    bool tryOut(std::vector<Action> candidate) {
        m_game.returnTo(m_origin);
        for (std::size_t index = 0; index < candidate.size(); ++index) {
            for (int time = 0; time < candidate[index].times; ++time) {
                if (m_game.work > m_lastWork || !m_budget.spend()) {
                    return false;
                }
                m_game.perform(candidate[index], time);
                if (m_isSighted(m_game)) {
                    candidate[index].times = time + 1;
                    candidate.resize(index + 1);
                    m_best = std::move(candidate);
                    return true;
                }
            }
        }
        return false;
    }

    /// Leaves out, all at once, the events that nothing took.
    void dropIdleCalls() {
        std::vector<Action> candidate;
        m_game.returnTo(m_origin);
        for (const Action& action : m_best) {
            int needed = 0;
            for (int time = 0; time < action.times; ++time) {
                m_game.perform(action, time);
                const bool isIdle = action.call.kind != PlayStep::Kind::Start &&
                                    action.call.kind != PlayStep::Kind::Wait && m_game.taken.empty() &&
                                    m_game.machine().queue().empty();
                needed = isIdle ? needed : time + 1;
            }
            if (needed > 0 || !action.sets.empty() || &action == &m_best.back()) {
                candidate.emplace_back(action).times = std::max(needed, 1);
            }
        }
        tryOut(std::move(candidate));
    }

    /// Leaves out what lies between two visits to the same states with the same variables.
    void dropCircles() {
        const auto placesOf = [this] {
            std::vector<std::pair<BitSet, std::vector<Value>>> places;
            m_game.returnTo(m_origin);
            for (const Action& action : m_best) {
                for (int time = 0; time < action.times; ++time) {
                    m_game.perform(action, time);
                }
                const std::span<const Value> variables = m_game.machine().variables();
                places.emplace_back(m_game.machine().state().bits,
                                    std::vector(variables.begin(), variables.end()));
            }
            return places;
        };
        auto places = placesOf();
        for (std::ptrdiff_t from = 0; from < std::ssize(places) && m_game.work <= m_lastWork; ++from) {
            const std::ptrdiff_t to =
                std::find(places.rbegin(), places.rend(), places[from]).base() - places.begin();
            std::vector<Action> candidate = to > from + 1 ? m_best : std::vector<Action>();
            if (!candidate.empty()) {
                candidate.erase(candidate.begin() + from + 1, candidate.begin() + to);
                places = tryOut(std::move(candidate)) ? placesOf() : std::move(places);
            }
        }
    }

    void dropRuns() {
        const std::size_t first = m_origin.status() == Status::NotStarted ? 1 : 0;
        for (std::size_t length = std::max<std::size_t>(m_best.size() / 2, 1); length > 0;
             length = length > 4 ? length / 2 : length - 1) {
            for (std::size_t from = first; from + length <= m_best.size() && m_game.work <= m_lastWork;) {
                std::vector<Action> candidate = m_best;
                const auto begin = candidate.begin() + static_cast<std::ptrdiff_t>(from);
                candidate.erase(begin, begin + static_cast<std::ptrdiff_t>(length));
                from += tryOut(std::move(candidate)) ? 0 : length > 4 ? length : 1;
            }
        }
    }

    /// `change` returns whether it has changed the action.
    template <class Change>
    bool tryChange(std::size_t index, Change change) {
        if (index >= m_best.size() || m_game.work > m_lastWork) {
            return false;
        }
        Action action = m_best[index];
        if (!change(action)) {
            return false;
        }
        std::vector<Action> candidate = m_best;
        candidate[index] = std::move(action);
        return tryOut(std::move(candidate));
    }

    template <class Item>
    void dropItems(std::size_t index, const std::function<std::vector<Item>&(Action&)>& listOf) {
        for (std::size_t item = index < m_best.size() ? listOf(m_best[index]).size() : 0; item-- > 0;) {
            tryChange(index, [&](Action& action) {
                listOf(action).erase(listOf(action).begin() + static_cast<std::ptrdiff_t>(item));
                return true;
            });
        }
    }

    void simplify(std::size_t index) {
        dropItems<Reaction>(
            index, [](Action & action) -> auto& { return action.call.reactions; });
        dropItems<std::pair<int, Value>>(
            index, [](Action & action) -> auto& { return action.sets; });
        tryChange(index, [](Action& action) { return std::exchange(action.times, 1) > 1; });
        while (tryChange(
            index, [](Action& action) { return std::exchange(action.times, action.times * 2 / 3) > 1; })) {
        }
        // One long wait reads better than many short ones.
        tryChange(index, [](Action& action) {
            action.call.milliseconds *= action.times;
            return action.call.milliseconds > 0 && std::exchange(action.times, 1) > 1;
        });
        tryChange(index, [](Action& action) {
            return !std::exchange(action.call.sender, Value::nobody()).isNobody();
        });
        // An answer that stays needs no line.
        const std::vector<Value> earlier =
            index > 0 && index < m_best.size() ? m_best[index - 1].answers : std::vector<Value>();
        for (std::size_t query = 0; query < earlier.size(); ++query) {
            tryChange(index, [&](Action& action) {
                return std::exchange(action.answers[query], earlier[query]) != earlier[query];
            });
        }
    }

    std::vector<Action> m_best;
    const Machine& m_origin;
    TrialGame& m_game;
    const std::function<bool(TrialGame&)>& m_isSighted;
    Budget& m_budget;
    std::int64_t m_lastWork;
};

} // namespace

void replay(const std::vector<Action>& actions, const Machine& origin, TrialGame& game, Play* play) {
    game.returnTo(origin);
    for (const Action& action : actions) {
        for (int time = 0; time < action.times; ++time) {
            game.perform(action, time, play);
        }
    }
}

std::vector<Action> shortened(std::vector<Action> actions, const Machine& origin, TrialGame& game,
                              const std::function<bool(TrialGame&)>& isSighted, Budget& budget) {
    return Shortener(std::move(actions), origin, game, isSighted, budget).run();
}

} // namespace statewick::search
