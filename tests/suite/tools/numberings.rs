use moveset::{Error, Fields, Permutations, Subsets};

use crate::random::for_seeds;

#[test]
fn orderings_are_numbered_in_lexicographic_order() {
    for (chosen, items) in [(0, 0), (0, 3), (1, 1), (2, 5), (5, 5), (3, 16), (3, 17), (2, 40)] {
        let orders = Permutations::choose(chosen, items).unwrap();
        let mut next = 0;
        for code in 0..(items + 1).pow(chosen as u32) {
            let order = Vec::from_iter(
                (0..chosen as u32).rev().map(|place| code / (items + 1).pow(place) % (items + 1)),
            );
            if (0..chosen)
                .all(|place| order[place] < items && !order[..place].contains(&order[place]))
            {
                assert_eq!((orders.index(&order), orders.unrank(next)), (next, Some(order)));
                next += 1;
            } else {
                assert_eq!(orders.index(&order), usize::MAX, "{order:?}");
            }
        }
        assert_eq!((orders.index_len(), orders.unrank::<u8>(next)), (next, None));
    }
    assert!(matches!(Permutations::choose(3, 2), Err(Error::Invalid(_))));
    assert_eq!(Permutations::of(usize::MAX), Err(Error::NumberingTooLarge));
    assert_eq!(Permutations::choose(1, 300).unwrap().unrank::<u8>(256), None);
}

#[test]
fn subsets_are_numbered_as_their_masks_rise() {
    for items in 0..10 {
        for chosen in 0..=items {
            let subsets = Subsets::choose(chosen, items).unwrap();
            let mut next = 0;
            for mask in 0..2u32 << items {
                if mask.count_ones() as usize == chosen && mask < 1 << items {
                    assert_eq!((subsets.index(mask), subsets.unrank(next)), (next, Some(mask)));
                    next += 1;
                } else {
                    assert_eq!(subsets.index(mask), usize::MAX);
                }
            }
            assert_eq!((subsets.index_len(), subsets.unrank::<u32>(next)), (next, None));
        }
    }
    assert_eq!(Subsets::choose(64, 128), Err(Error::NumberingTooLarge));
    assert!(Subsets::choose(1, 129).is_err());
    assert_eq!(Subsets::choose(1, 8).unwrap().index(-1), usize::MAX);
}

#[test]
fn large_numberings_go_there_and_back() {
    for_seeds(2000, |rng| {
        let items = rng.usize(1..=128);
        let chosen = rng.usize(..=items);
        if let Ok(subsets) = Subsets::choose(chosen, items) {
            let index = rng.usize(..subsets.index_len());
            assert_eq!(subsets.index(subsets.unrank::<u128>(index).unwrap()), index);
        }
        if let Ok(orders) = Permutations::choose(chosen % 21, (items % 30).max(chosen % 21)) {
            let index = rng.usize(..orders.index_len());
            assert_eq!(orders.index(&orders.unrank::<u8>(index).unwrap()), index);
        }
    });
}

#[test]
fn fields_may_have_different_types() {
    let fields = Fields::new([3, 2, 300]).unwrap();
    for index in 0..fields.index_len() {
        let (a, b, c): (i8, bool, u16) = fields.unrank(index).unwrap();
        assert_eq!([fields.index((a, b, c)), fields.index([a as u16, b.into(), c])], [index; 2]);
    }
    assert_eq!((fields.unrank::<[u8; 3]>(256), fields.unrank::<[u16; 3]>(1800)), (None, None));
    assert_eq!([fields.index((-1, true, 0u8)), fields.index((0, false, 300))], [usize::MAX; 2]);
    assert_eq!(fields.index([-0.5, 0.0, 0.0]), usize::MAX);
    assert_eq!(Fields::new([usize::MAX, 9, 0]).map(|fields| fields.index_len()), Ok(0));
}
