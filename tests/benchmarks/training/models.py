"""The networks in torch. `mendikot_shared.bots.network` runs the same layers in numpy."""

import torch
from torch import nn

FAST = torch.bfloat16


class Layer(nn.Linear):
    """Multiplies in bfloat16. With `spread`, each input is first scaled to about one."""

    def __init__(self, inputs, outputs, bias=True, spread=None):
        super().__init__(inputs, outputs, bias)
        self.register_buffer("scale", None if spread is None else 1 / spread)

    def matrix(self):
        return self.weight if self.scale is None else self.weight * self.scale

    def forward(self, x):
        bias = None if self.bias is None else self.bias.to(FAST)
        return nn.functional.linear(x.to(FAST), self.matrix().to(FAST), bias)


def summed(each):
    return each[0] + each[1] + each[2] + each[3]  # sum() is slow in bfloat16


class Trunk(nn.Module):
    """Reads each suit with the same weights, perhaps again in the light of the others, then all four."""

    def __init__(self, suit_spread, table_spread, width, whole, again=False):
        super().__init__()
        self.suit = Layer(len(suit_spread), width, bias=False, spread=suit_spread)
        self.table = Layer(len(table_spread), width, spread=table_spread)
        self.again = Layer(width, width, bias=False) if again else None
        self.others = Layer(width, width) if again else None
        self.pool = Layer(width, whole, bias=False)
        self.pool_table = Layer(len(table_spread), whole, spread=table_spread)
        self.whole = Layer(whole, width)

    def forward(self, suits, table):
        """From [suit, deal, feature] and [deal, feature]."""
        table = table.to(FAST)
        each = self.suit(suits.reshape(-1, suits.shape[-1])).view(4, len(table), -1)
        each = each.add_(self.table(table)).relu_()
        if self.again:
            each = (self.again(each) + self.others(summed(each))).relu_() + each
        whole = (self.pool(summed(each)) + self.pool_table(table)).relu_()
        return each, self.whole(whole)


class Player(nn.Module):
    """Scores a move by how much more it is worth than the seat's other moves."""

    def __init__(self, suit_spread, table_spread, move_spread, width=96):
        super().__init__()
        self.trunk = Trunk(suit_spread, table_spread, width, 192)
        self.move_suit = Layer(width, width, bias=False)
        self.move = Layer(len(move_spread), width, bias=False, spread=move_spread)
        self.last = Layer(width, 48)
        self.out = nn.Linear(48, 1)

    def forward(self, suits, table, moves, deal, suit):
        each, whole = self.trunk(suits, table)
        own = each.flatten(0, 1).index_select(0, suit * len(table) + deal)
        move = (self.move_suit(own) + self.move(moves) + whole.index_select(0, deal)).relu_()
        return self.out(self.last(move).relu_().float())[:, 0]


class Judge(nn.Module):
    """Values a position between tricks, seeing every hand."""

    def __init__(self, suit_spread, table_spread, width=128):
        super().__init__()
        self.trunk = Trunk(suit_spread, table_spread, width, 256, again=True)
        self.last = Layer(width, 64)
        self.out = nn.Linear(64, 1)

    def forward(self, suits, table):
        _, whole = self.trunk(suits, table)
        return self.out(self.last(whole.relu()).relu_().float())[:, 0]


class Reader(nn.Module):
    """Guesses, from one seat's knowledge, which neighbour holds each card and who follows the tips."""

    def __init__(self, suit_spread, table_spread, width=96):
        super().__init__()
        self.trunk = Trunk(suit_spread, table_spread, width, 128)
        self.own = Layer(width, width, bias=False)
        self.cards = Layer(width, 13 * 3)
        self.habits = Layer(width, 3)

    def forward(self, suits, table):
        """Log odds as [deal, suit, rank, neighbour] and [deal, neighbour]."""
        each, whole = self.trunk(suits, table)
        cards = self.cards((self.own(each) + whole).relu_())
        return cards.float().transpose(0, 1).unflatten(2, (13, 3)), self.habits(whole.relu()).float()


def arrays(name, model):
    """The model's weights as the product stores them: [inputs, outputs], with the scaling folded in."""
    for path, layer in model.named_modules():
        if isinstance(layer, nn.Linear):
            key = f"{name}.{path.removeprefix('trunk.')}"
            yield key, (layer.matrix() if isinstance(layer, Layer) else layer.weight).detach().numpy().T
            if layer.bias is not None:
                yield f"{key}.bias", layer.bias.detach().numpy()
