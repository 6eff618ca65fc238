"""The networks in torch, and their optimizer. `mendikot_shared.bots.neural` runs the same layers in numpy."""

from collections.abc import Iterator, Mapping

import torch
from torch import Tensor, nn

from mendikot_shared.bots.bits import Array
from mendikot_shared.bots.neural import Networks
from mendikot_shared.bots.playout import OTHER_SIDE
from mendikot_shared.bots.reading import Style

TERMS = len(OTHER_SIDE)


class Layer(nn.Linear):
    """A linear layer. With `spread`, each input is first scaled to about one."""

    def __init__(self, inputs: int, outputs: int, bias: bool = True, spread: Tensor | None = None) -> None:
        super().__init__(inputs, outputs, bias)
        self.register_buffer("scale", torch.ones(inputs) if spread is None else 1 / spread)

    def matrix(self) -> Tensor:
        return self.weight * self.scale

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.linear(x.float(), self.matrix(), self.bias)


class Trunk(nn.Module):
    """Encodes each suit with shared weights, then pools all four. With `again` it first mixes the suits."""

    def __init__(self, suit: Tensor, table: Tensor, width: int, whole: int, again: bool = False) -> None:
        """`suit` and `table` are the spreads of the two kinds of input."""
        super().__init__()
        self.suit = Layer(len(suit), width, bias=False, spread=suit)
        self.table = Layer(len(table), width, spread=table)
        self.again = Layer(width, width, bias=False) if again else None
        self.others = Layer(width, width) if again else None
        self.pool = Layer(width, whole, bias=False)
        self.pool_table = Layer(len(table), whole, spread=table)
        self.whole = Layer(whole, width)

    def forward(self, suits: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """From [deal, suit, feature] and [deal, feature], to [deal, suit, width] and [deal, width]."""
        table = table.float()
        each = (self.suit(suits) + self.table(table)[:, None]).relu_()
        if self.again and self.others:
            each = (self.again(each) + self.others(each.sum(1))[:, None]).relu_() + each
        whole = (self.pool(each.sum(1)) + self.pool_table(table)).relu_()
        return each, self.whole(whole)


class Player(nn.Module):
    """Forecasts how much better a move turns out than the seat's other moves."""

    def __init__(self, suit: Tensor, table: Tensor, move: Tensor, width: int = 96) -> None:
        super().__init__()
        self.trunk = Trunk(suit, table, width, 192)
        self.move_suit = Layer(width, width, bias=False)
        self.move = Layer(len(move), width, bias=False, spread=move)
        self.last = Layer(width, 48)
        self.out = Layer(48, TERMS)

    def forward(self, suits: Tensor, table: Tensor, moves: Tensor, suit: Tensor) -> Tensor:
        """`moves` is [deal, move, feature] and `suit` each move's suit. Returns [deal, move, term]."""
        each, whole = self.trunk(suits, table)
        rows = suit + 4 * torch.arange(len(table))[:, None]
        own = each.flatten(0, 1).index_select(0, rows.flatten()).unflatten(0, suit.shape)
        move = (self.move_suit(own) + self.move(moves) + whole[:, None]).relu_()
        return self.out(self.last(move).relu())


class Judge(nn.Module):
    """Forecasts the outcome of a position between tricks, seeing every hand."""

    def __init__(self, suit: Tensor, table: Tensor, width: int = 128) -> None:
        super().__init__()
        self.trunk = Trunk(suit, table, width, 256, again=True)
        self.last = Layer(width, 64)
        self.out = Layer(64, TERMS)

    def forward(self, suits: Tensor, table: Tensor) -> Tensor:
        _, whole = self.trunk(suits, table)
        return self.out(self.last(whole.relu()).relu_())


class Reader(nn.Module):
    """Guesses, from one seat's knowledge, which neighbour holds each card."""

    def __init__(self, suit: Tensor, table: Tensor, width: int = 96) -> None:
        super().__init__()
        self.trunk = Trunk(suit, table, width, 128)
        self.own = Layer(width, width, bias=False)
        self.cards = Layer(width, 13 * 3)

    def forward(self, suits: Tensor, table: Tensor) -> Tensor:
        """Log odds as [deal, suit, rank, neighbour]."""
        each, whole = self.trunk(suits, table)
        cards = self.cards((self.own(each) + whole[:, None]).relu_())
        return cards.unflatten(2, (13, 3))


class Predictor(nn.Module):
    """Says how likely a player of each style was to make a play, with each of several hands."""

    def __init__(self, card: Tensor, suit: Tensor, table: Tensor, width: int = 48, hand: int = 32) -> None:
        super().__init__()
        self.table = Layer(len(table), 192, spread=table)
        self.whole = Layer(192, 128)
        self.suit = Layer(len(suit), 96, bias=False, spread=suit)
        self.to_suit = Layer(128, 96)
        self.card = Layer(len(card), width, bias=False, spread=card)
        self.to_card = Layer(96, width)
        self.held = Layer(width, width, bias=False)
        self.empty = Layer(96, width)
        self.holding = Layer(width, hand, bias=False)
        self.to_hand = Layer(128, hand)
        self.last = Layer(hand, 16)
        self.out = Layer(16, len(Style))

    def forward(self, cards: Tensor, suits: Tensor, table: Tensor, hands: Tensor) -> Tensor:
        """`hands` counts cards as [play, suit, hand, rank]. Returns log odds as [play, hand, style]."""
        whole = self.whole(self.table(table).relu_()).relu_()
        suits = (self.suit(suits) + self.to_suit(whole)[:, None]).relu_()
        cards = (self.card(cards) + self.to_card(suits)[:, :, None]).relu_()
        holdings = (hands.float() @ self.held(cards) + self.empty(suits)[:, :, None]).relu_()
        hand = (self.holding(holdings.sum(1)) + self.to_hand(whole)[:, None]).relu_()
        return self.out(self.last(hand).relu_())


class TorchNetworks(Networks):
    """The product's networks with torch's matrix product, which on some processors is twice as fast."""

    def _layer(self, name: str, x: Array) -> Array:
        rows, matrix = torch.from_numpy(x), torch.from_numpy(self._weights[name])
        bias = self._weights.get(f"{name}.bias")
        product = nn.functional.linear(rows, matrix.T, None if bias is None else torch.from_numpy(bias))
        y: Array = product.numpy()
        return y


def export_weights(models: nn.Module) -> dict[str, Array]:
    """The weights as the product stores them: [inputs, outputs], with the scaling folded in."""
    weights = {}
    for name, layer in _layers(models):
        weights[name] = layer.matrix().detach().numpy().T
        if layer.bias is not None:
            weights[f"{name}.bias"] = layer.bias.detach().numpy().copy()
    return weights


def import_weights(models: nn.Module, weights: Mapping[str, Array]) -> None:
    """Load weights that `export_weights` gave."""
    for name, layer in _layers(models):
        layer.weight.data.copy_(torch.from_numpy(weights[name]).T / layer.scale)
        if layer.bias is not None:
            layer.bias.data.copy_(torch.from_numpy(weights[f"{name}.bias"]))


def _layers(models: nn.Module) -> Iterator[tuple[str, Layer]]:
    for path, layer in models.named_modules():
        if isinstance(layer, Layer):
            yield path.replace(".trunk.", "."), layer


class Muon:
    """Momentum with orthogonal steps for the hidden layers' matrices, and Adam for all else."""

    def __init__(self, model: nn.Module) -> None:
        self._model = model
        self._momenta = {p: torch.zeros_like(p) for p in model.parameters() if _is_hidden(p)}
        self._adam = torch.optim.Adam([p for p in model.parameters() if not _is_hidden(p)], fused=True)

    def step(self, loss: Tensor, rate: float) -> None:
        self._model.zero_grad()
        loss.backward()
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        with torch.no_grad():
            for matrix, momentum in self._momenta.items():
                step = _orthogonal(matrix.grad.lerp(momentum.lerp_(matrix.grad, 0.1), 0.9))
                matrix.mul_(1 - 0.02 * rate).add_(step, alpha=-0.2 * rate * max(matrix.shape) ** 0.5)


def _is_hidden(parameter: Tensor) -> bool:
    return parameter.ndim == 2 and len(parameter) > 8


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps towards the nearest orthogonal matrix."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        a = x @ x.T
        x = torch.addmm(x, torch.addmm(a, a, a, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x
