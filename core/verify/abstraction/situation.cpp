#include "core/verify/abstraction/situation.h"

namespace statewick::abstraction {

Situation::Situation(const Skeleton& skeleton, const Precision& precision, const MachineState& real)
    : control(*skeleton.program) {
    const auto cellOf = [&](const Partition& partition, const Value& value) {
        return partition.cellsAround(skeleton.ranges.of(value)).first;
    };
    control.bits = real.bits;
    control.status = real.status;
    for (const Definition::Field& field : skeleton.definition.variables) {
        const int variable = static_cast<int>(cells.size());
        cells.push_back(field.input == InputKind::Always
                            ? unread
                            : cellOf(precision.ofVariable(variable), real.values[variable]));
    }
    const Pending& pending = real.pending.read();
    control.pending.edit().stacks = pending.stacks;
    control.editOngoing().tasks = real.ongoing().tasks;
    control.editOngoing().paused = real.ongoing().paused;
    for (std::size_t position = 0; position < pending.timers.size(); ++position) {
        const Envelope& timer = pending.timers[position];
        if (timer.event.kind == Event::Kind::Timer) {
            control.pending.edit().timers.append(
                {.event = timer.event, .due = static_cast<int>(Due::Sometime)});
        } else if (!timer.isForAnother()) {
            SentEvent sent{timer.event.index, timer.label.text().empty()
                                                  ? -1
                                                  : static_cast<int>(skeleton.ranges.of(timer.label).low)};
            for (const Value& param : pending.timers.params(position)) {
                sent.params.push_back(
                    cellOf(precision.ofSentParam(skeleton.original->paramAt(sent.event, sent.params.size())),
                           param));
            }
            delay(std::move(sent), Due::Sometime);
        }
    }
    for (const Ongoing::Cooldown& cooldown : real.ongoing().cooldowns) {
        countdowns.push_back(
            {.kind = Countdown::Kind::Cooldown,
             .subject = cooldown.transition,
             .due = cooldown.until == Ongoing::Cooldown::never ? Due::Never : Due::Sometime});
    }
    for (const auto& [state, partition] : precision.clocks()) {
        if (real.bits.test(state) && real.status == Status::Running) {
            const int cell =
                partition.cellsAround(Interval::point(static_cast<double>(real.elapsed(state)))).first;
            countdowns.push_back({Countdown::Kind::Clock,
                                  state,
                                  {},
                                  cell,
                                  cell + 1 == std::ssize(partition.cells) ? Due::Never : Due::Sometime});
        }
    }
}

Countdown* Situation::find(Countdown::Kind kind, int subject) {
    const auto found = std::ranges::find_if(
        countdowns, [&](const Countdown& each) { return each.kind == kind && each.subject == subject; });
    return found == countdowns.end() ? nullptr : &*found;
}

void Situation::delay(SentEvent sent, Due due) {
    const auto same = std::ranges::find_if(countdowns, [&](const Countdown& each) {
        return each.kind == Countdown::Kind::Send && each.sent == sent;
    });
    if (same == countdowns.end()) {
        countdowns.push_back({Countdown::Kind::Send, 0, std::move(sent), 0, due});
    } else {
        same->count = 1;
        same->due = due == Due::PerhapsNow ? due : same->due;
    }
}

bool Situation::hasTimer(Due due) const {
    const EventList& timers = control.pending.read().timers;
    for (std::size_t position = 0; position < timers.size(); ++position) {
        if (static_cast<Due>(timers[position].due) == due) {
            return true;
        }
    }
    return std::ranges::count(countdowns, due, &Countdown::due) > 0;
}

void Situation::writeKey(const Skeleton& skeleton, std::vector<std::uint32_t>& key) {
    const auto add = [&key](auto... numbers) { (key.push_back(static_cast<std::uint32_t>(numbers)), ...); };
    const auto addSent = [&](const SentEvent& sent) {
        add(sent.event, sent.label);
        key.insert(key.end(), sent.params.begin(), sent.params.end());
    };
    const auto addSorted = [&](std::size_t count, auto wordOf) {
        add(count);
        for (std::size_t index = 0; index < count; ++index) {
            add(wordOf(index));
        }
        std::sort(key.end() - static_cast<std::ptrdiff_t>(count), key.end());
    };
    key.clear();
    add(static_cast<int>(control.status) | static_cast<int>(phase) << 4 | static_cast<int>(alarm) << 8 |
        int{wasGameCalled} << 12 | int{hasTicked} << 13);
    control.bits.forEach(0, skeleton.program->bitCount(), add);
    add(-1);
    key.insert(key.end(), cells.begin(), cells.end());
    const Pending& pending = control.pending.read();
    addSorted(pending.timers.size(), [&](std::size_t index) {
        return pending.timers[index].event.index * std::int64_t{4} + pending.timers[index].due;
    });
    addSorted(control.ongoing().tasks.size(),
              [&](std::size_t index) { return control.ongoing().tasks[index].state; });
    pending.stacks.forEach([&](const StateStacks::Record& record) {
        add(record.owner, record.leaves.size());
        key.insert(key.end(), record.leaves.begin(), record.leaves.end());
    });
    add(-1, control.ongoing().paused.size(), countdowns.size(), queue.size());
    if (!control.ongoing().paused.empty()) {
        for (PausedTime& entry : control.editOngoing().paused) {
            // Any time may be left of a paused timer, even none.
            entry.milliseconds = entry.milliseconds == PausedTime::spent ? PausedTime::spent
                                                                         : static_cast<int>(Due::PerhapsNow);
            add(entry.keeper.owner, entry.keeper.record, entry.state, entry.transition, entry.milliseconds);
        }
    }
    std::sort(countdowns.begin(), countdowns.end());
    for (const Countdown& countdown : countdowns) {
        add(countdown.kind, countdown.subject, countdown.count, countdown.due);
        addSent(countdown.sent);
    }
    for (const Queued& entry : queue) {
        add(entry.mayBePreceded);
        addSent(entry.sent);
    }
    std::sort(answers.begin(), answers.end());
    for (const Answer& answer : answers) {
        add(answer.query, answer.question, answer.question >> 32, answer.offer);
    }
}

} // namespace statewick::abstraction
